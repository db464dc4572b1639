"""clawdiary on the real OpenClaw gateway, with a scripted model and a fake Telegram. It needs root.

    PREFIX/rig/offline.sh PREFIX FOLDER "$PWD/.venv/bin/python" -m bench.gateway [SCENARIO ...]

The rig (`../shared/openclaw/rig`) supplies the model, the Telegram and a network with nothing but loopback. Without a
name, every scenario runs. Give each run a fresh folder, or name the folder of an earlier run to go on from where it
stopped, without `connect`. No scenario may run twice in one folder.
"""
