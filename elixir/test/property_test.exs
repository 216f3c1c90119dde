defmodule ExCuter.PropertyTest do
  use ExCuter.Test, async: true, default_timeout: 360_000

  describe "these hold:" do
    cuter_property "a round trip", [bytes: "abc"], depth: 4, beyond: 0 do
      assert unescape(escape(bytes, ",\\")) == bytes
    end

    cuter_property "a server agrees with its model",
      calls: sequence([Account.deposit(_, 10), Account.withdraw(_, 5)], max: 2) do
      account = start_supervised!(Account)

      Enum.reduce(calls, 0, fn call, model ->
        model = model + change(call.name, call.args, perform(call, account))
        assert model >= 0 and Account.balance(account) == model
        model
      end)
    end
  end

  # These are left out of the run, and the tests below see how each fails.
  describe "false" do
    @describetag :false_property

    cuter_property "round trip", bytes: "abc" do
      assert unescape(escape(bytes, ",")) == bytes
    end

    cuter_property "mixed seeds", low: 5 :: 3..9, high: 70, date: ~D[2024-05-06], scale: ^3 do
      assume high > low
      assert high * scale - low != 1000 or date.month != 2
    end

    cuter_property "assumption", number: 5 do
      assume number > 5 and number < 6
    end

    cuter_property "beyond the depth", [a: 0, b: 0], depth: 1, no_fuzz: true, beyond: 60_000 do
      refute a == 4711 and b == 1812
    end

    cuter_property "effect", [number: 1], no_fuzz: true, beyond: 0 do
      Sample.read(number)
    end

    cuter_property "race", [amount: 0], check: :race do
      counter = start_supervised!({Agent, fn -> 0 end})

      add = fn ->
        old = Agent.get(counter, & &1)
        Agent.update(counter, fn _ -> old + amount end)
      end

      Task.await_many([Task.async(add), Task.async(add)])
      assert Agent.get(counter, & &1) == 2 * amount
    end

    # Only the seed's own sequence is run, so its idle steps are found by leaving them out.
    cuter_property "sequence",
                   [
                     calls:
                       sequence([
                         Account.balance(_),
                         Account.deposit(_, ^7),
                         Account.withdraw(_, ^99),
                         Account.freeze(_),
                         Account.balance(_),
                         Account.withdraw(_, ^1)
                       ])
                   ],
                   depth: 1,
                   no_fuzz: true do
      account = start_supervised!(Account)
      Enum.each(calls, &perform(&1, account))
      assert Account.balance(account) >= 0
    end
  end

  defp escape(bytes, special),
    do:
      for(<<c <- bytes>>,
        into: "",
        do: if(c in :binary.bin_to_list(special), do: <<?\\, c>>, else: <<c>>)
      )

  defp unescape(<<?\\, c, rest::binary>>), do: <<c>> <> unescape(rest)
  defp unescape(<<c, rest::binary>>), do: <<c>> <> unescape(rest)
  defp unescape(""), do: ""

  defp change(:deposit, [sum], :ok), do: sum
  defp change(:withdraw, [sum], :ok), do: -sum
  defp change(:withdraw, _, :error), do: 0

  defp failure(name) do
    property = fn -> apply(__MODULE__, :"test false #{name}", [%{}]) end
    assert_raise(ExUnit.AssertionError, property).message
  end

  test "the simplest counterexample is shown with its assertion" do
    assert failure("round trip") =~ ~S"""
           property_test.exs:26 with
             bytes = "\\a"

           Assertion with == failed
             code: assert unescape(escape(bytes, ",")) == bytes
             left: "a"
           """
  end

  test "seeds keep to their own types, their given types and the assumptions" do
    assert failure("mixed seeds") =~ ~r/low = 5\n  high = 335\n  date = .*2.*\n  scale = 3\n/s
  end

  test "an assumption that nothing meets proves nothing" do
    assert failure("assumption") =~ "The seeds do not satisfy assume"
  end

  test "a failure past the depth counts" do
    assert failure("beyond the depth") =~ "a = 4711\n  b = 1812"
  end

  test "a gap fails the test" do
    assert failure("effect") =~ ~r/not every path of 8 decisions.*File.read!.*partial: true/s
  end

  test "a race is shown with its schedule" do
    assert failure("race") =~
             ~r/amount = 1\n.*The schedule is\n  1\. .*caller fails at \S*property_test.exs/s
  end

  test "a sequence has no idle steps" do
    assert failure("sequence") =~ """
             calls =
               1. Account.deposit(_, 7)
               2. Account.freeze(_)
               3. Account.withdraw(_, 1)

           """
  end

  test "seeds that are not understood are refused with their line" do
    for {seeds, cause} <- [
          {"[1]", "expected named seeds"},
          {"a: 1, a: 2", "two seeds have one name"},
          {"a: sequence([1])", "expected a call"},
          {"a: sequence([f()], most: 2)", "expected sequence(CALLS)"}
        ] do
      source =
        "defmodule Bad do\nuse ExCuter.Test\ncuter_property \"p\", #{seeds} do :ok end\nend"

      assert %{line: 3} =
               error = assert_raise(CompileError, fn -> Code.compile_string(source) end)

      assert error.description =~ cause
    end
  end
end
