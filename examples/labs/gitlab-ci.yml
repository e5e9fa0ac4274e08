# For a driver's repository. It assumes runners with the device and clcheck, and an earlier job that leaves
# build/libdriver.so as an artifact.
clcheck-shard:
  stage: test
  tags: [opencl-device]
  parallel: 4
  script:
    - clcheck run --profile full --icd build/libdriver.so --baseline ci/failures.csv
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  allow_failure:
    exit_codes: 1  # the merge gives the verdict
  artifacts:
    when: always
    paths: [shards/]

clcheck:
  stage: test
  tags: [opencl-device]
  needs: [clcheck-shard]
  when: always
  script:
    - clcheck merge --out merged shards/*
  artifacts:
    when: always
    paths: [merged/]
