"""The hook through which PyInstaller freezes a game that uses Folkways."""
