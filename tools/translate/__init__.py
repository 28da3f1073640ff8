"""Generate the Chinese edition from the English lessons and the gettext catalogs."""
