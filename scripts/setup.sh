# shellcheck shell=bash
# What run, test and evidence share. Each function installs or builds only what is missing.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/target/venv
rust_version=1.95.0
node_version=22.22.0

# Every cargo command takes exactly these. Any difference would build whisper.cpp and llama.cpp again.
cargo_flags=(--release --locked --workspace)
export CARGO_TARGET_DIR=$root/target
export PATH=$root/target/node/bin:${CARGO_HOME:-$HOME/.cargo}/bin:$PATH

step() { printf '\n== %s (%d:%02d)\n' "$1" $((SECONDS / 60)) $((SECONDS % 60)) >&2; }
fail() { echo "skippy: $1" >&2 && exit 1; }
have() { command -v "$1" >/dev/null; }
on_macos() { [[ $(uname -s) == Darwin ]]; }
as_root() { if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi; }
download() { curl --proto '=https' --fail --silent --show-error --location --retry 3 "$@"; }

need_debian() {
  if ! have apt-get; then
    echo "skippy: there is no apt-get, so see to it that you have the likes of: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]"i "* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  step "Installing ${missing[*]}"
  as_root apt-get update -qq >&2
  # Without --no-remove, pulseaudio would take the place of a desktop's PipeWire.
  # A fresh machine is often still updating itself, so wait for the lock.
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 \
    install -y -qq --no-install-recommends --no-remove "${missing[@]}" >&2 ||
    fail "apt-get could not install ${missing[*]}. If it would have to remove other packages,
as on a desktop with PipeWire, use a container or install them by hand."
}

need_homebrew() {
  have brew || fail "Homebrew is missing. Install it from https://brew.sh and run this again."
  local formula
  for formula; do
    brew list --formula "$formula" &>/dev/null || brew install "$formula" >&2
  done
}

# One release of Rust, because each new clippy has new warnings.
need_rust() {
  [[ $(rustc --version 2>/dev/null) == "rustc ${rust_version%.*}."* ]] && return
  export RUSTUP_TOOLCHAIN=$rust_version
  have rustup && rustup run "$rust_version" rustc --version &>/dev/null && return
  step "Installing Rust $rust_version"
  have rustup || download https://sh.rustup.rs |
    RUSTUP_INIT_SKIP_PATH_CHECK=yes sh -s -- -y --no-modify-path --default-toolchain none >&2
  rustup toolchain install "$rust_version" --profile minimal --no-self-update >&2
}

# The releases that Vite, Vitest and ESLint all support. Debian's and Ubuntu's may be older.
node_will_do() {
  have node && have npm && node -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major >= 24 || minor >= { 20: 19, 22: 13 }[major] ? 0 : 1);'
}

need_node() {
  node_will_do && return
  step "Installing Node $node_version in target/node"
  local system archive release=https://nodejs.org/dist/v$node_version sha256=(sha256sum)
  on_macos && sha256=(shasum -a 256)
  system=$(uname -sm | tr 'LD ' 'ld-' | sed 's/x86_64/x64/; s/aarch64/arm64/')
  archive=node-v$node_version-$system.tar.gz
  mkdir -p "$root/target/node"
  (
    cd "$root/target"
    download --output "$archive" "$release/$archive"
    download "$release/SHASUMS256.txt" | grep -F " $archive" | "${sha256[@]}" --check >&2
    tar -xzf "$archive" -C node --strip-components 1
    rm "$archive"
  )
  hash -r
}

need_build_tools() {
  if on_macos; then
    need_homebrew cmake
  else
    need_debian build-essential ca-certificates curl cmake clang libclang-dev pkg-config \
      libasound2-dev libwebkit2gtk-4.1-dev libxdo-dev librsvg2-dev libayatana-appindicator3-1
  fi
  need_rust
  need_node
}

# The programs that read PDFs, scans and HEIC photos, with a font for a PDF that brings none.
need_readers() {
  if on_macos; then
    need_homebrew poppler tesseract libheif
  else
    need_debian poppler-utils tesseract-ocr libheif-examples fonts-liberation
  fi
}

# The ear's virtual room, and a Python that can make a virtual environment.
need_room() {
  need_debian pulseaudio pulseaudio-utils libasound2-plugins sox python3 python3-venv
}

# What drives the app's window, on a screen of its own.
need_screen() { need_debian webkit2gtk-driver xvfb xauth dbus-x11; }

need_python_tools() {
  local python=python3
  if on_macos; then
    need_homebrew python3
    python=$(brew --prefix)/bin/python3
  else
    need_debian python3 python3-venv
  fi
  cmp -s "$root/scripts/requirements.txt" "$venv/requirements.txt" && [[ -x $venv/bin/python ]] && return
  step "Installing the Python tools in target/venv"
  "$python" -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --requirement "$root/scripts/requirements.txt"
  cp "$root/scripts/requirements.txt" "$venv/"
}

# The programs embed ui/dist, so this comes before cargo, and a needless rebuild would relink them.
build_ui() (
  cd "$root/ui"
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    step "Installing the front end's packages"
    npm ci --no-audit --no-fund >&2
  fi
  if [[ ! -f dist/index.html || -n $(find . ../icons \( -name node_modules -o -name dist \) -prune \
    -o -newer dist/index.html -print) ]]; then
    step "Building the front end"
    npm run build >&2
  fi
)

build() {
  need_build_tools
  need_readers
  build_ui
  step "Building Skippy"
  (cd "$root" && cargo build "${cargo_flags[@]}" "$@")
}
