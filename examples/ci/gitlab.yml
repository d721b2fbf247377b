# Tests the board on a self-hosted runner every night. Copy to .gitlab-ci.yml, and add a pipeline
# schedule. docs/nightly.md in simon-rig says how to set up the runner.
soak:
  tags: [simon-bench]
  # One job on the bench at a time, from any branch.
  resource_group: simon-bench
  timeout: 90 minutes
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  variables:
    SKETCH: sketch
  script:
    - baseline=()
    - if [ -f baseline.json ]; then baseline=(--baseline baseline.json); fi
    - >-
      simon-rig --bench bench.yaml --wait 20min --sketch "$SKETCH" --flash
      --plan full --seed "$CI_PIPELINE_IID" --duration 30min --out reports "${baseline[@]}"
  after_script:
    - if [ "$CI_JOB_STATUS" = failed ]; then simon-rig doctor --bench bench.yaml; fi
  artifacts:
    when: always
    expire_in: 30 days
    paths: [reports]
    reports:
      junit: reports/junit.xml
