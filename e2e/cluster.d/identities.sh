# shellcheck shell=bash
# Keys, certificates and kubeconfigs. RSA, because Fabric8 cannot read OpenSSL's elliptic-curve keys.

# new_certificate FILE SUBJECT [OPENSSL_OPTION]...
new_certificate() {
  openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj "$2" \
    -keyout "$PKI/$1.key" -out "$PKI/$1.crt" "${@:3}" 2>>"$STATE/log/openssl.log"
}

create_authority() {
  mkdir -m 700 "$PKI"
  new_certificate ca "/CN=$NAME-ca"
  openssl genrsa -out "$PKI/tokens.key" 2048
}

# create_identity FILE SUBJECT [ALT_NAMES]: makes FILE.key, FILE.crt and the kubeconfig FILE.conf.
create_identity() {
  new_certificate "$1" "$2" -CA "$PKI/ca.crt" -CAkey "$PKI/ca.key" \
    -addext basicConstraints=CA:FALSE -addext extendedKeyUsage=serverAuth,clientAuth \
    -addext "subjectAltName=${3:-DNS:$1}"
  cat >"$PKI/$1.conf" <<END
apiVersion: v1
kind: Config
current-context: $NAME
contexts: [{name: $NAME, context: {cluster: $NAME, user: $1}}]
clusters: [{name: $NAME, cluster: {server: "https://$CONTROL:6443", certificate-authority: "$PKI/ca.crt"}}]
users: [{name: $1, user: {client-certificate: "$PKI/$1.crt", client-key: "$PKI/$1.key"}}]
END
}
