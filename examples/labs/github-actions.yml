# For a driver's repository. It assumes runners with the device and clcheck, and a `make` that builds the
# same build/libdriver.so on each of them.
name: clcheck
on: [push]
jobs:
  shard:
    runs-on: [self-hosted, linux]
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: make
      # The merge gives the verdict, so status 1 does not fail a shard.
      - run: >
          clcheck run --profile full --icd build/libdriver.so --baseline ci/failures.csv
          --shard ${{ matrix.shard }}/4 --out shard || [ $? = 1 ]
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard
  merge:
    runs-on: [self-hosted, linux]
    needs: shard
    if: always()
    steps:
      - uses: actions/checkout@v4  # also clears what an earlier job left
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: clcheck merge --out merged shards/*
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: merged
