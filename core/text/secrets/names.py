"""What people call a secret, as patterns for folded text.

Each name has its signs: plain words, one of which stands in every match. They are many times quicker to rule out.
"""

EDGE = r"(?<![A-Za-z0-9])"

# Dictation and pinyin keyboards give homophones, and fingers slip.
PASSWORD_ZH = (
    "[密蜜秘迷][码玛]|[密蜜]马(?![上路])|口令|(?:授权|验证|提取|取件|安全|门禁|门锁|解[锁压密]|开[门锁]|通行|恢复|访问)码"
    "|助记词|暗号|pin ?码"
)
PASSWORD_EN = (
    rf"{EDGE}(?:pass ?(?:word|wd|code|phrase)s?|pwd?|pin(?! (?:the|it|this|that|a|my) )(?: code| number)?"
    r"|(?:pasw|passs?w)[oer]{1,3}d|passwor|mima|cvv|cvc|(?:seed|recovery) phrase"
    r"|(?:one.time|2fa|otp|door|gate|garage|alarm|lock|lockbox|safe|entry|access|unlock|security|keypad)"
    r" (?:code|combination)"
    r"|pass(?= is | wi-?fi|:? [a-z]+\d{3}))"
)
# In these scripts, any Latin word after the name is the value.
PASSWORD_OTHER_SCRIPTS = (
    "パスワード|パスコード|パスフレーズ|ピンコード|(?:暗[証证]|解[錠锭])番号|合言[葉叶]"
    "|비밀 ?번호|비번|암호(?!화)|패스워드|핀 ?번호"
    "|парол[ьяеюи]|пин-?код|код (?:от|домофона|доступа)|รหัสผ่าน|كلمة (?:المرور|السر)|पासवर्ड|סיסמ[הא]|κωδικός"
)
PASSWORD_OTHER_LATIN = (
    r"(?:passwort|kennwort|geheimzahl|geheimnummer|zugangscode|türcode|wachtwoord|pincode|lösenord|passord|salasana"
    rf"|{EDGE}(?:contrase[ñn]a|senha|palavra.(?:passe|chave)|mot de passe|mdp"
    r"|code (?:secret|confidentiel|d'accès|de (?:ma|la) (?:carte|porte))"
    r"|c[oó]digo (?:secreto|d[eao] (?:la )?(?:puerta|porta|alarm[ae]|acceso|acesso))"
    r"|digicode|parola d'ordine|codice segreto|hasło|heslo|şifre\w{0,3}|parola|kata sandi|mật khẩu|mã pin|nip))"
)
PASSWORD = rf"{PASSWORD_ZH}|{PASSWORD_EN}(?![a-z])|{PASSWORD_OTHER_SCRIPTS}|{PASSWORD_OTHER_LATIN}"
KEY = r"密钥|秘钥|金钥|私钥|令牌|凭证|(?:secret|token|key|cookie|credential)s?"
SIGN_IN = (
    r"登[录陆入]|登[^\s，。]{1,6}(?:系统|网站|平台|后台|邮箱)"
    r"|me connecte|la contra (?:del?|es)|パス(?=[はが])|ログイン|로그인|логин|anmeld|einlogg|iniciar? sesión|đăng nhập"
    rf"|{EDGE}(?:(?:log|sign)(?:s|ged|ed|ging|ing)?(?: me)?[ -]?(?:in(?:to)?|on)|logins|clave)(?![a-z])"
)
ACCOUNT = rf"[账帐][号户]|用户名|{EDGE}(?:user ?names?|accounts?)(?![a-z])"
LOCK = (
    "门禁|门锁|[纹码]锁|锁屏|开机|解锁|[铁大]门|单元门|车库门|保险[柜箱]|的锁|智能锁"
    r"|\b(?:keypad|lockbox|padlock|(?:alarm|safe|box|door|gate|lock)\b[\w ]{0,20}? (?:opens|disarms|turns off))\b"
    r"|\bunlocks?\b|\b(?:code|combination) (?:for|to|on) (?:\S+ ){0,4}?"
    r"(?:door|gate|garage|safe|\w*lock\w*|alarm|phone|shed)\b"
)
GETTING_IN = (
    r"输入?|后台|\b(?:admin|root|gets? (?:you|me) in(?:to)?|typ(?:e|ing)|melde|connecte|connexion|accedo|entro|acesso"
    r"|вхо[джш]\w*|захо[дж]\w*)\b"
)
WIFI = r"wi-?fi|wlan|无线网络?|热点"


def signs(words: str) -> frozenset[str]:
    return frozenset(words.split("|"))


ZH_SIGNS = signs(
    "密码|蜜码|秘码|迷码|玛|密马|蜜马|口令|权码|证码|取码|件码|全码|禁码|锁码|压码|门码|行码|复码|问码|助记词|暗号|pin"
)
EN_SIGNS = signs("pass|pasw|mima|pw|pin|cvv|cvc| phrase| code| combination")
OTHER_SCRIPTS_SIGNS = signs("パス|ピン|番号|合言|비밀|비번|암호|패스|핀|парол|код|รหัส|كلمة|पासवर्ड|סיסמ|κωδικ")
OTHER_LATIN_SIGNS = signs(
    "pass|kennwort|geheim|scode|rcode|wachtwoord|pin|lösenord|salasana|contrase|senha|palavra|mdp|code |digo |digicode"
    "|parola|codice|hasło|heslo|şifre|kata sandi|mật khẩu|nip"
)
PASSWORD_SIGNS = ZH_SIGNS | EN_SIGNS | OTHER_SCRIPTS_SIGNS | OTHER_LATIN_SIGNS
KEY_SIGNS = signs("钥|令牌|凭证|secret|token|key|cookie|credential")
SIGN_IN_SIGNS = signs("登|connecte|la contra|パス|ログイン|로그인|логин|anmeld|inicia|đăng nhập|log|sign|clave")
LOCK_SIGNS = signs("门|锁|开机|保险|keypad|lock| opens| disarms| turns off|code |combination ")
GETTING_IN_SIGNS = signs("输|后台|admin|root|you in|me in|type|typing|melde|conne|accedo|entro|acesso|вхо|захо")
WIFI_SIGNS = signs("wifi|wi-fi|wlan|无线网|热点")
