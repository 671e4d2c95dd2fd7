"""Tools for those who translate the site. They need Babel, and are not part of the installed package."""
