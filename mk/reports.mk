# What the tests of reports/ need: a browser, a JSON Schema validator and ssh-keygen.
PACKAGES_test += chromium python3-jsonschema openssh-client
