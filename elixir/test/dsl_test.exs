defmodule ExCuter.DslTest do
  use ExCuter.Test, default_depth: 15, default_timeout: 100_000, async: true

  defp failure(assertion), do: assert_raise(ExUnit.AssertionError, assertion).message

  cuter_test "with failing inputs", Sample, :either, [0] do
    assert_error_found [42]
    assert_errors_found [[42], [-42]]
    assert Enum.sort(get_errors()) == [[-42], [42]]
    assert_any_error()
    assert_error_satisfies fn [x] -> x < 0 end

    assert failure(fn -> assert_error_found [41] end) =~
             ~r/either\(41\).*These calls fail.*either\(42\)/s

    assert failure(&assert_no_errors/0) =~ "Sample.either(-42)"
    assert failure(fn -> assert_error_satisfies fn [x] -> x == 0 end end) =~ "predicate"
  end

  cuter_test "with none", Sample, :safe, [0], depth: 10, timeout: 200_000 do
    assert_no_errors()
    assert get_errors() == []
    assert failure(&assert_any_error/0) =~ "None failed, on 2 paths"
  end

  cuter_test "with a race", Sample, :racy, [0], check: :race do
    assert get_errors() == [[7]]
  end

  cuter_test "with no answer", Sample, :missing, [0] do
    assert failure(&assert_no_errors/0) =~ "The search gave no answer"
  end

  test "the tests are tagged, and their timeouts lift ExUnit's" do
    tags = Map.new(__ex_unit__().tests, &{&1.name, &1.tags})
    assert %{cuter: true, timeout: 160_000} = tags[:"test with failing inputs"]
    assert %{cuter: true, timeout: 260_000} = tags[:"test with none"]
  end
end
