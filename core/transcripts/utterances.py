from core.openclaw.utterances import Stamped as Stamped
from core.openclaw.utterances import messages_in as messages_in
from core.openclaw.utterances import utterances as utterances
from core.transcripts.turns import MAX_UTTERANCE
from core.transcripts.turns import Utterance as Utterance

LONGEST = MAX_UTTERANCE
