#include "core/formats/tests/code/bridges.h"
#include "core/formats/tests/code/code.h"
#include "core/formats/tests/code/token_code.h"

#include <fmt/format.h>

namespace pathfront::inline formats::exporting {
namespace {

constexpr std::string_view kPythonTests =
    R"py("""Written by Pathfront. The next export replaces this file; your part is in @stem@_adapter.py."""
@heading@

import pytest

from @stem@_driver import Driver, Reply


@pytest.fixture
def system() -> Driver:
    return Driver()
@tests@)py";

constexpr std::string_view kPythonToAToken = R"py(

def see_a_token(system: Driver) -> None:
    """@why@"""
    if system.has_seen_a_token():
        return
    try:
@steps@    except Exception:
        pass
    system.start_over()
)py";

constexpr std::string_view kPythonDriver =
    R"py("""Written by Pathfront. The next export replaces this file; your part is in @stem@_adapter.py."""

import math
from dataclasses import dataclass
from typing import Callable, Optional

from @stem@_adapter import Adapter

# For each input, the adapter's method and the names of its arguments.
INPUTS: dict[str, tuple[str, list[str]]] = {
@inputs@}


@tokens@

def same(a: object, b: object) -> bool:
    """Whether `a` will do where `b` is expected. Unlike ==, this tells True from 1, and lets a real be rounded."""
    if isinstance(a, Placeholder) or isinstance(b, Placeholder):
        return a == b if isinstance(a, Placeholder) else b == a
    if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, bool) or isinstance(b, bool):
        return a is b
    if isinstance(a, (int, float)) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9)
    return a == b


@dataclass
class Reply:
    """What one step gives. States are compared only if both are known. The expected one is on the right."""

    outputs: list[tuple[object, ...]]
    state: Optional[str] = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reply):
            return NotImplemented
        return same(self.outputs, other.outputs) and (not self.state or not other.state or self.state == other.state)

    def __repr__(self) -> str:
        return f"Reply({self.outputs!r}, state={self.state!r})" if self.state else f"Reply({self.outputs!r})"


class Driver:
    """Sends inputs to the adapter by the names that they have in the model."""

    def __init__(self) -> None:
        self.adapter = Adapter()
        self.tokens = Tokens()
        self.gave_state = False

    def __repr__(self) -> str:
        return "system"

    def reset(self) -> Reply:
        return self._call("reset")

    def send(self, name: str, /, **arguments: object) -> Reply:
        if name not in INPUTS:
            raise LookupError(f"the model has no input {name!r}")
        method, parameters = INPUTS[name]
        return self._call(method, *(self.tokens.outgoing(arguments[parameter]) for parameter in parameters))

    def token(self, number: int, place: Optional[str] = None) -> Placeholder:
        """A value that the system chooses. Where a test first expects it, it is remembered, and must differ from the
        earlier ones of its place. Later it is compared, or sent back. Number 0 is one that was never issued."""
        return Placeholder(self.tokens, number, place)

    def release(self, *numbers: int) -> None:
        """From the next step on, the system may give the values of these tokens again."""
        self.tokens.released.update(numbers)

    def avoid(self, wrong: int, other: int) -> None:
        """The next step sends a wrong token. If that has the other's value, one never issued goes in its place."""
        if self.tokens.given[wrong] == self.tokens.given[other]:
            self.tokens.avoided.add(wrong)

    def has_seen_a_token(self) -> bool:
        return Tokens.sample is not None

    def start_over(self) -> None:
        """Takes a new adapter, as each test does."""
        del self.adapter
        self.adapter, self.tokens, self.gave_state = Adapter(), Tokens(), False

    def anything(self) -> Placeholder:
        return Placeholder(self.tokens)

    def _call(self, method: str, *arguments: object) -> Reply:
        __tracebackhide__ = True  # noqa: F841
        if not hasattr(self.adapter, method):
            raise NotImplementedError(f"add {method} to @stem@_adapter.py")
        outputs = getattr(self.adapter, method)(*arguments)
        if not isinstance(outputs, list):
            raise TypeError(f"{method} must return a list of outputs, [] for none, but gave {outputs!r}")
        reply = Reply(list(outputs), self.adapter.state())
        self.gave_state = self.gave_state or bool(reply.state)
        return reply
)py";

constexpr std::string_view kPythonAdapter =
    R"py("""Connects the tests to your system. Fill it in once: Pathfront never overwrites this file.

Each method gives your system one input, and returns the outputs that this caused, in order: [] for none.
An output is a tuple of its name and its arguments, such as ("beep",) or ("show", "Hello", 2).
Enum members are strings, records are dicts and arrays are lists.
"""
@outputs@

from typing import Optional

Outputs = list[tuple[object, ...]]


class Adapter:
    def reset(self) -> Outputs:
        """Starts your system afresh, before each test."""
        raise NotImplementedError("fill in reset in @stem@_adapter.py")

    def state(self) -> Optional[str]:
        """The model's name for the state that your system is in, or None to leave it unchecked."""
        return None
@stubs@)py";

std::string pythonString(std::string_view text) {
    const auto escape = [](char32_t character) -> std::string {
        if (character == '"' || character == '\\') {
            return {'\\', static_cast<char>(character)};
        }
        if (isVisible(character)) {
            return {};
        }
        return character > 0xffff ? fmt::format("\\U{:08x}", static_cast<unsigned>(character)) : utf16Escape(character);
    };
    return '"' + escaped(text, escape) + '"';
}

constexpr Language kPython = {.string = pythonString,
                              .integer = [](std::int64_t number) { return std::to_string(number); },
                              .comment = [](const std::string& line) { return "# " + line; },
                              .truths = {"False", "True"},
                              .list = "[@items@]",
                              .record = "{@items@}",
                              .field = "@name@: @value@",
                              .statement = "    @code@\n"};

constexpr Framework kPytest = {.casing = Casing::Snake,
                               .prefix = "test",
                               .gaveState = "system.gave_state",
                               .fail = "    if not @compared@:\n        pytest.fail(@why@)\n",
                               .skip = "    if not @compared@:\n        pytest.skip(@why@)\n"};

std::string pythonType(const Type& type) {
    switch (shapeOf(type)) {
    case Type::Kind::Unknown: return "object";
    case Type::Kind::Bool: return "bool";
    case Type::Kind::Int: return "int";
    case Type::Kind::Real: return "float";
    case Type::Kind::Array: return "list[" + pythonType(*(type.isList() ? type.items() : type).element) + "]";
    case Type::Kind::Record: return "dict[str, object]";
    default: return "str";
    }
}

std::string pythonAssertion(const std::string& call, const Step& step, const Model& model, const TokenChanges& news) {
    const std::string outputs = joined(step.outputs, [&](const Output& output) {
        return "(" + kPython.literals(output, model, news) + (output.arguments.empty() ? ",)" : ")");
    });
    return fmt::format("{}    assert system.{} == Reply([{}]{})\n", kPython.release(news), call, outputs,
                       step.state.empty() ? "" : ", state=" + pythonString(step.state));
}

std::string pythonSteps(const Trace& trace, const MachineRef& machine) {
    const Model& model = machine->model();
    const std::vector<TokenChanges> news = tokenNewsOf(machine, trace);
    std::string text = pythonAssertion("reset()", trace.start, model, news.front());
    for (std::size_t number = 0; const Step& step : trace.steps) {
        std::string call = "send(" + pythonString(step.input);
        for (const TypedValue& value : typedArguments(step, model)) {
            const std::string& parameter = value.name;
            const bool isPlain =
                parameter == identifier(parameter, Casing::Camel) || parameter == identifier(parameter, Casing::Snake);
            call += isPlain ? fmt::format(", {}={}", parameter, kPython.literal(value))
                            : fmt::format(", **{{{}: {}}}", pythonString(parameter), kPython.literal(value));
        }
        text += pythonAssertion(call + ")", step, model, news[++number]);
    }
    return text;
}

std::string pythonTests(const ExportRequest& request) {
    const CodedSuite suite(request, kPython, kPytest, "    ");
    std::string text;
    if (suite.toAToken) {
        const auto indented = [](const std::string& line) { return "    " + line + "\n"; };
        text = filled(kPythonToAToken,
                      {{"why", kWhyToAToken},
                       {"steps", joined(linesOf(pythonSteps(*suite.toAToken, request.machine)), indented, "")}});
    }
    for (const CodedTest& test : suite.tests) {
        text += fmt::format("\n\ndef {}(system: Driver) -> None:\n{}{}{}{}", test.name, test.remarks,
                            test.needsAToken ? "    see_a_token(system)\n" : "",
                            test.trace != nullptr ? pythonSteps(*test.trace, request.machine) : "", test.ending);
    }
    return text;
}

} // namespace

ExportedFiles makePytest(const ExportRequest& request) {
    const Model& model = request.machine->model();
    const std::string stem = adapterStemOf(request, Casing::Snake);
    std::string inputs;
    std::string stubs;
    for (const Stub& stub : stubsOf(model, Casing::Snake)) {
        inputs +=
            fmt::format("    {}: (\"{}\", [{}]),\n", pythonString(stub.input->name), stub.method,
                        joined(stub.input->parameters, [](const Field& field) { return pythonString(field.name); }));
        const std::string parameters =
            eachParameter(stub, [](const Field& field, const std::string& name, std::size_t) {
                return name + ": " + pythonType(*field.type);
            });
        stubs += fmt::format("\n    {0}\n    def {1}(self{2}) -> Outputs:\n"
                             "        raise NotImplementedError(\"fill in {1} in {3}_adapter.py\")\n",
                             kPython.declaration(stub), stub.method, parameters.empty() ? "" : ", " + parameters, stem);
    }
    // A comment on the second line could declare an encoding, so the title comes later.
    return {{mainFileName(request, "test_" + identifier(request.modelName, Casing::Snake) + ".py"),
             filled(kPythonTests,
                    {{"stem", stem}, {"heading", "\n" + kPython.heading(request)}, {"tests", pythonTests(request)}})},
            {stem + "_adapter.py",
             filled(kPythonAdapter, {{"stem", stem}, {"outputs", kPython.outputsHelp(model)}, {"stubs", stubs}}), true},
            {stem + "_driver.py",
             filled(kPythonDriver, {{"stem", stem}, {"inputs", inputs}, {"tokens", std::string(kPythonTokens)}})},
            pythonBridge(stem)};
}

} // namespace pathfront::inline formats::exporting
