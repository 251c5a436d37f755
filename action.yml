name: Patamat check
description: Find the faults in board-game rules files, and show them beside the lines of a pull request.
branding: {icon: check-square, color: green}

inputs:
  paths:
    description: Rules files and folders, one on each line.
    default: .
  strict:
    description: Whether warnings fail the check too (true or false).
    default: "false"
  static:
    description: Whether to play neither the examples nor any game (true or false).
    default: "false"
  sarif:
    description: A file to write the result to as SARIF, in place of annotations.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with: {python-version: "3.12", update-environment: false}
    - name: Install Patamat
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/patamat"
        tools="$RUNNER_TEMP/patamat/bin"
        [ -d "$tools" ] || tools="$RUNNER_TEMP/patamat/Scripts"
        "$tools/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
    - name: Check the rules
      shell: bash
      # Inputs come through the environment, so that none is ever read as a command.
      env:
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        STATIC: ${{ inputs.static }}
        SARIF: ${{ inputs.sarif }}
      run: |
        tools="$RUNNER_TEMP/patamat/bin"
        [ -d "$tools" ] || tools="$RUNNER_TEMP/patamat/Scripts"
        run=("$tools/patamat" check)
        for flag in "strict=$STRICT" "static=$STATIC"; do
          case "${flag#*=}" in
            true) run+=("--${flag%%=*}") ;;
            false) ;;
            *) echo "::error::The input ${flag%%=*} must be true or false."; exit 2 ;;
          esac
        done
        given=()
        while IFS= read -r path; do
          if [ -n "$path" ]; then given+=("$path"); fi
        done <<< "$PATHS"
        if [ -n "$SARIF" ]; then
          "${run[@]}" --format sarif -- "${given[@]}" > "$SARIF"
        else
          "${run[@]}" --format github -- "${given[@]}"
        fi
