"""Texts of Django and allauth that players see, and that our catalogues translate again.

Their own translations are formal where ours are not, so a form would call its reader both "tú" and "usted".
"""

BORROWED: list[str | tuple[str, str]] = [
    "Enter a whole number.",
    "Enter a valid email address.",
    "Enter a valid date.",
    "Enter a valid time.",
    "Enter a valid date/time.",
    "Select a valid choice. %(value)s is not one of the available choices.",
    "Select a valid choice. That choice is not one of the available choices.",
    "Ensure this value is less than or equal to %(limit_value)s.",
    "Ensure this value is greater than or equal to %(limit_value)s.",
    (
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    "Please type your current password.",
    "You must type the same password each time.",
    "Too many failed login attempts. Try again later.",
    "You cannot remove your primary email address (%(email)s).",
    "This step has expired. Please start again.",
]
