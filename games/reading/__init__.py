"""Reading matches. What leaves here has passed the rules’ filter, and is all that pages and the API get."""
