"""What `doctor` and `connect` say when OpenClaw runs in a container."""

from core.wording import Phrase

_STEPS = (
    "\n      docker compose exec -u root openclaw-gateway sh -c 'apt-get update && apt-get install -y python3-venv'"
    "\n      docker compose exec openclaw-gateway sh -c 'cd {inner} && python3 -m venv clawdiary-env"
    " && clawdiary-env/bin/pip install ./clawdiary-source'"
    "\n      docker compose exec -e CLAWDIARY_HOME={inner}/clawdiary openclaw-gateway"
    " {inner}/clawdiary-env/bin/clawdiary init"
)
_ON_THE_SERVER = Phrase(
    "OpenClaw 在容器里运行，clawdiary 要在服务器上另行设置。",
    "OpenClaw runs in a container, so clawdiary needs setting up on the server.",
)

OUTSIDE = Phrase(
    "OpenClaw 在容器里，clawdiary 在容器外。在这里可以写日记、用自己的机器人（clawdiary add-bot）；"
    "插件、/memory 和经 OpenClaw 推送则要把它装进容器，不用另加挂载。把 clawdiary 的源码复制到 "
    "{state}/clawdiary-source，把 {home}（如果有）移到 {state}/clawdiary，都归 uid 1000 所有，"
    "再在 OpenClaw 的 docker-compose.yml 旁边运行下面三条。以后的命令都照最后一条来写：" + _STEPS,
    "OpenClaw runs in a container, and clawdiary outside it. The diary and a bot of its own (clawdiary add-bot) work "
    "from here. The plugin, /memory and pushes through OpenClaw need it inside, with no new mount. Copy clawdiary's "
    "source to {state}/clawdiary-source, move {home} (if it exists) to {state}/clawdiary, give both to uid 1000, "
    "and run these beside OpenClaw's docker-compose.yml. Later commands start as the last one does:" + _STEPS,
    chat=_ON_THE_SERVER,
)
HOME_NOT_MOUNTED = Phrase(
    "{home} 没有挂载，容器一更新就会丢失。请把它移到 {state}/clawdiary，在 openclaw-gateway 的 environment 里设置 "
    "CLAWDIARY_HOME={state}/clawdiary，再运行 clawdiary connect；或者把一个卷挂载到 {home}。",
    "{home} is not mounted, and is lost when the container is replaced. Move it to {state}/clawdiary, set "
    "CLAWDIARY_HOME={state}/clawdiary in the environment of openclaw-gateway, and run clawdiary connect; or mount a "
    "volume at {home}.",
    chat=_ON_THE_SERVER,
)
PROGRAM_NOT_MOUNTED = Phrase(
    "clawdiary 装在 {program}，那里没有挂载；除非它是镜像自带的，容器一更新就会丢失。请运行 python3 -m venv "
    "{state}/clawdiary-env，把它装到那里，再从那里运行 clawdiary connect。",
    "clawdiary is installed in {program}, which is not mounted. Unless it is part of the image, it is lost when the "
    "container is replaced. Run python3 -m venv {state}/clawdiary-env, install it there, and run clawdiary connect "
    "from there.",
    chat=_ON_THE_SERVER,
)
