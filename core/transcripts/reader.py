from core.openclaw.reader import Reader as Reader
