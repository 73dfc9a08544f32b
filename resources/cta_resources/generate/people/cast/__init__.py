"""The people."""

from cta_resources.generate.people.cast.ken import KEN
from cta_resources.generate.people.cast.leo import LEO
from cta_resources.generate.people.cast.maya import MAYA
from cta_resources.generate.people.cast.nana import NANA

DESIGNS = (NANA, KEN, MAYA, LEO)
