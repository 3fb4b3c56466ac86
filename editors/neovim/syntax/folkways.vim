runtime! syntax/prolog.vim
