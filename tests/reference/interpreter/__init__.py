"""The reference interpreter: what a checked game means, as `docs/language.md` and `docs/python.md` say it.

It is plain and slow, and shares no code with `patamat.interpreter`.
`position` is what the rules can ask about and change. `values`, `walks` and `menus` ask; `effects` and `result` change;
`scripts`, `decisions` and `turns` say in what order, on an `agenda`;
`views` and `histories` say who sees what. `state` is the way in.
"""
