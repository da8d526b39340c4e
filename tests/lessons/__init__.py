import pytest

pytest.register_assert_rewrite(
    "tests.lessons.claims_bishop",
    "tests.lessons.claims_course",
    "tests.lessons.claims_dhs",
    "tests.lessons.course",
)
