import pytest

from nqueens import oeis

#: The last index that is quick to compute.
REACH = {
    "A000170": 16,
    "A002562": 18,
    "A032522": 22,
    "A033148": 41,
    "A051906": 22,
    "A007705": 10,
    "A053994": 10,
    "A108792": 16,
    "A176186": 13,
    "A178721": 13,
    "A252593": 13,
    "A348130": 6,
    "A319283": 13,
    "A319236": 9,
    "A173775": 18,
    "A178722": 16,
    "A260318": 41,
    "A260319": 21,
    "A260320": 17,
    "A287227": 11,
    "A140450": 27,
}


@pytest.mark.parametrize("name", list(oeis.sequences()))
def test_computed_terms_match(name):
    terms = {i: term for i, term in oeis.published(name).items() if i <= REACH.get(name, i)}
    assert len(terms) >= 5
    assert {index: oeis.compute(name, index) for index in terms} == terms


def test_offsets_and_a_term_that_other_tables_got_wrong():
    assert oeis.published("A000170")[26] == 22317699616364044
    assert oeis.published("a170")[8] == 92
    assert oeis.published("A007705")[2] == oeis.published("A108792")[5] == 10


def test_records_stand_apart_from_the_oeis():
    assert max(oeis.published("A000170")) == 27
    assert oeis.records("a170")[28].term == 2564269152506723832
    assert oeis.records("a170")[29].term == 28898919943828158328
    assert oeis.records("A002562") == {}


def test_computing_never_reads_the_table(monkeypatch):
    monkeypatch.delattr("nqueens.published.table")
    assert oeis.compute("A002562", 8) == 12


def test_first_solutions_past_the_table():
    # Row 31, as the Rosetta Code n-queens task gives it.
    start = 1 + 30 * 31 // 2
    assert [oeis.compute("A141843", start + row) for row in (0, 5, 11, 30)] == [1, 9, 23, 21]


def test_bad_names_and_indices():
    with pytest.raises(ValueError, match="known sequences: A000170"):
        oeis.published("A000045")
    with pytest.raises(ValueError, match="at least 5"):
        oeis.compute("A108792", 4)
