from django import template

from games.rules.outpost18.cards import name_of

register = template.Library()
register.filter("card_name", name_of)
