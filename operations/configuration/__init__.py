"""Reading the operator’s environment. Whatever is wrong with it is said in one line."""
