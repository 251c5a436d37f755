from patamat.cli.main import main

main()
