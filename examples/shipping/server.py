from folkways.tools.cli import main

main()
