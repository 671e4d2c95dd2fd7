import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.site import allocation, hear

pytestmark = pytest.mark.once
DAMAGE = "from games.models import Match; Match.objects.filter(pk='{id}').update(state={{}})"


def test_a_socket_refuses_a_move_in_a_damaged_match_and_a_new_one_is_closed(site):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    with ann.socket(match) as socket:
        hear(socket)
        site.shell(DAMAGE.format(id=match["id"]))
        socket.send(json.dumps({"type": "move", "decision": match["decision"], "actions": allocation(match)}))
        refusal = hear(socket, lambda message: message["type"] == "error")
    assert (refusal["status"], "damaged" in refusal["detail"]) == (409, True)
    with bob.socket(match) as socket, pytest.raises(ConnectionClosed):
        hear(socket)
    site.run("void", match["code"])  # Other tests refold this site.
