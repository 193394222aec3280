from bundler.checks import run_pytest_in_bundle


def test_the_bundle_runs_shipped_code_and_hides_no_missing_module():
    assert run_pytest_in_bundle(["tests/bundler/inside_bundle.py"])


def test_a_failure_inside_the_bundle_is_a_failure_outside():
    assert not run_pytest_in_bundle(["tests/bundler/no_such_file.py"])
