#!/usr/bin/env bash
# Packs dist/ and the crates into target/package/, and has each way to install rank some links
# outside the checkout. `./dev package` builds the site, and then runs this.
set -euo pipefail

say() { printf '==> [%d s] %s\n' "$SECONDS" "$*" >&2; }
fail() { printf 'package: %s\n' "$*" >&2 && exit 1; }

case $* in
"") profile=release ;;
--debug) profile=dev ;;
*) fail "the only option is --debug" ;;
esac

root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"
[[ -z $(git status --porcelain --untracked-files=no) ]] ||
    fail "commit your changes first, as an install from git takes the last commit"
version=$(cargo pkgid -p commensal | sed 's/.*[#@]//')
packages=$root/target/package
site=commensal-site-$version
libraries=(commensal-compute commensal-data commensal-engine commensal-learn)
# The two builds share their dependencies, which takes the same profile for both.
compile=(--quiet --profile "$profile" --target-dir "$root/target/installs")
export CARGO_PROFILE_DEV_DEBUG=false

scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$scratch"' EXIT

pack() {
    cargo package --quiet --locked --no-verify --workspace --exclude commensal-web \
        --target-dir "$root/target"
    mkdir "$scratch/zip"
    cp -R dist "$scratch/zip/$site"
    cp LICENSE-* "$scratch/zip/$site"
    cp crates/data/assets/README.md "$scratch/zip/$site/CREDITS.md"
    (cd "$scratch/zip" && python3 -m zipfile --create "$packages/$site.zip" "$site")
}

write_links() {
    printf '%s\n' microbe,disease "Blautia obeum,asthma" Blautia,asthma Blautia,gout >links.csv
}

ranks() {
    "$1" predict links.csv --disease gout --out ranking.tsv
    # Only the bundled taxonomy can tell the genus.
    grep -q $'^gout\t1\tBlautia obeum\t.*Its genus Blautia' ranking.tsv ||
        fail "$1 gave another ranking"
    "$1" inspect >/dev/null
    rm ranking.tsv
}

try_git() {
    cargo install "${compile[@]}" --locked --root from-git --git "file://$root" commensal
    ranks from-git/bin/commensal
}

try_crates() {
    local name file patches=()
    for name in commensal "${libraries[@]}"; do
        # With the archive's old dates, Cargo would take an earlier build for this one.
        tar -xmzf "$packages/$name-$version.crate"
        for file in README.md LICENSE-APACHE LICENSE-MIT; do
            cmp -s "$root/$file" "$name-$version/$file" || fail "$name lacks $file"
        done
    done
    # In place of the registry, which does not hold them yet.
    for name in "${libraries[@]}"; do
        patches+=(--config "patch.crates-io.$name.path='$scratch/$name-$version'")
    done
    cargo build "${compile[@]}" "${patches[@]}" --manifest-path "commensal-$version/Cargo.toml"
    cp "$root/target/installs/${profile/dev/debug}/commensal" from-crates
    ranks ./from-crates
}

try_site() {
    local port
    python3 -m zipfile --extract "$packages/$site.zip" served
    mkfifo announced
    python3 -u -m http.server 0 --bind 127.0.0.1 --directory served >announced 2>/dev/null &
    server=$!
    # It prints "Serving HTTP on 127.0.0.1 port N".
    read -r _ _ _ _ _ port _ <announced
    node "$root/tests/hosted.ts" "http://127.0.0.1:$port/$site/" links.csv "Blautia obeum"
}

say "packing"
pack
cd "$scratch"
write_links
for route in site git crates; do
    say "trying the install route \"$route\""
    "try_$route"
done
say "all three work; the files are in $packages"
