"""The reference interpreter: what a checked game means, as `docs/language.md` and `docs/python.md` say it.

It is plain and slow, and shares no code with `patamat.interpreter`. It relies on no bound that the checker infers.
`position` is what the rules can ask about and change. `values`, `walks` and `menus` ask; `effects` and `result` change;
`scripts` and `turns` say in what order; `views` and `histories` say who sees what. `state` is the way in.
"""
