#!/bin/bash
# A throw-away mail system on loopback (Dovecot 2.3).
# usage: mailrig.sh start|stop|stall|wake DIR, or mailrig.sh save DIR USER FOLDER <MAIL
# Dovecot's submission service speaks SMTP and its delivery LMTP, so a small bridge joins them. Root or not.
# TAG_MARK (default +) parts a user from a tag.
# Ports from BASE (default 21000): +0 IMAP STARTTLS, +1 IMAPS, +2 submission STARTTLS, +3 SMTPS, +4 LMTP, +5 bridge
# Users umpire, alice, bob @game.test, password or token "secret"; the spam folder is "Unwanted".
# CA: DIR/ca.pem. Keep DIR short (unix socket paths).
set -euo pipefail
PATH=$PATH:/usr/sbin
cmd=${1:?start|stop|stall|wake|save}; D=$(realpath -m "${2:?DIR}"); B=${BASE:-21000}
alive() { [ -e /proc/$1 ] && ! grep -qs '^State:.Z' /proc/$1/status; }
stop() {
  for f in "$D"/*.pid; do
    [ -f "$f" ] || continue; p=$(<"$f")
    if grep -qsF -- "$D/" /proc/$p/cmdline; then   # still ours, not a recycled pid
      kill -CONT -- -$p; kill $p; for _ in $(seq 500); do alive $p || break; sleep 0.02; done
      kill -KILL -- -$p 2>/dev/null || true      # Dovecot leaves its open sessions running
    fi; rm -f "$f"
  done
}
case $cmd in
  start) ;;
  stop) stop; exit;;
  stall) kill -STOP -- -"$(<"$D/dovecot.pid")"; exit;;
  wake) kill -CONT -- -"$(<"$D/dovecot.pid")"; exit;;
  save) DOVECOT_HOSTNAME=localhost exec doveadm -c "$D/dovecot.conf" save -u "${3:?USER}@game.test" -m "${4:?FOLDER}";;
  *) echo "usage: $0 start|stop|stall|wake|save DIR" >&2; exit 2;;
esac
if compgen -G "$D/*.pid" >/dev/null; then echo "already started: stop it first" >&2; exit 1; fi
mkdir -p "$D"/{run,state,mail}; chmod 755 "$D"; cd "$D"
if [ $(id -u) = 0 ]; then U=nobody; INT=dovecot; INTG=dovecot; LOGIN=dovenull; chown nobody: mail
else U=$(id -un); INT=$U; INTG=$(id -gn); LOGIN=$U; fi
if [ ! -f cert.pem ]; then
  k="-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30"
  openssl req $k -subj /CN=rig-ca -addext keyUsage=critical,keyCertSign -keyout ca.key -out ca.pem 2>openssl.log
  openssl req $k -subj /CN=localhost -CA ca.pem -CAkey ca.key -keyout key.pem -out cert.pem \
    -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost,IP:127.0.0.1 2>>openssl.log
fi
for u in umpire alice bob; do echo "$u@game.test:{PLAIN}secret:$(id -u $U):$(id -g $U)::$D/mail/$u"; done > users
cat > dovecot.conf <<E
protocols = imap lmtp submission
listen = 127.0.0.1
hostname = mail.game.test
base_dir = $D/run
state_dir = $D/state
log_path = $D/dovecot.log
default_internal_user = $INT
default_internal_group = $INTG
default_login_user = $LOGIN
first_valid_uid = 1
ssl = required
ssl_cert = <$D/cert.pem
ssl_key = <$D/key.pem
auth_mechanisms = plain login xoauth2
auth_failure_delay = 0
mail_location = maildir:~/Maildir
recipient_delimiter = ${TAG_MARK:-+}
submission_relay_host = 127.0.0.1
submission_relay_port = $((B+5))
namespace inbox {
  inbox = yes
  mailbox Unwanted {
    auto = create
    special_use = \\Junk
  }
}
passdb {
  driver = passwd-file
  args = $D/users
}
userdb {
  driver = passwd-file
  args = $D/users
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = $B
  }
  inet_listener imaps {
    port = $((B+1))
  }
}
service submission-login {
  chroot =
  inet_listener submission {
    port = $((B+2))
  }
  inet_listener submissions {
    port = $((B+3))
    ssl = yes
  }
}
service lmtp {
  inet_listener lmtp {
    port = $((B+4))
  }
}
E
ports="$B $((B+1)) $((B+2)) $((B+3)) $((B+4))"
bg() { n=$1; shift; setsid "$@" >"$D/$n.out" 2>&1 </dev/null & echo $! > "$D/$n.pid"; }
# Dovecot resolves its host name at start; "localhost" keeps that in /etc/hosts, off DNS.
DOVECOT_HOSTNAME=localhost bg dovecot dovecot -F -c "$D/dovecot.conf"
cat > bridge.py <<'E'
# SMTP -> LMTP: EHLO becomes LHLO, and the per-recipient replies after DATA become one (the worst).
import socket, socketserver, sys
class H(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True
    def handle(s):
        with socket.socket() as c:
            c.connect(("127.0.0.1", int(sys.argv[2]))); f = c.makefile("rb"); n = 0
            def reply():
                while (l := f.readline())[3:4] == b"-": pass
                return l
            s.wfile.write(reply())
            while l := s.rfile.readline():
                v = l[:4].upper()
                c.sendall(b"LHLO" + l[4:] if v in (b"EHLO", b"HELO") else l); r = reply()
                if v == b"EHLO": r = b"250-bridge\r\n250 8BITMIME\r\n"
                if v == b"MAIL": n = 0
                if v == b"RCPT" and r[:1] == b"2": n += 1
                if v == b"DATA" and r[:3] == b"354":
                    s.wfile.write(r); body = []
                    while (l := s.rfile.readline()) != b".\r\n":
                        if not l: return
                        body.append(l)
                    c.sendall(b"".join(body) + l); r = max(reply() for _ in range(n))
                s.wfile.write(r)
class S(socketserver.ThreadingTCPServer): allow_reuse_address = daemon_threads = True
S(("127.0.0.1", int(sys.argv[1])), H).serve_forever()
E
bg bridge python3 "$D/bridge.py" $((B+5)) $((B+4)); ports="$ports $((B+5))"
for p in $ports; do
  for _ in $(seq 1000); do
    grep -q "0100007F:$(printf %04X $p) 00000000:0000 0A" /proc/net/tcp && continue 2; sleep 0.01
  done
  echo "port $p did not open" >&2; cat "$D"/*.out >&2; stop; exit 1
done
