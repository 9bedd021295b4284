#include "core/formats/tests/code/bridges.h"
#include "core/formats/tests/code/code.h"
#include "core/formats/tests/code/token_code.h"

#include <fmt/format.h>

namespace pathfront::inline formats::exporting {
namespace {

constexpr std::string_view kJavaTests =
    R"java(// Written by Pathfront. The next export replaces this file; your part is in @stem@Adapter.java.
@heading@

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.*;
import org.junit.jupiter.api.Order; // by name, in case your system has an Order too

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@classOrder@class @class@ extends PathfrontValues {
    private final @stem@Driver system = new @stem@Driver();
@tests@@parts@}
)java";

constexpr std::string_view kJavaToAToken = R"java(
    // @why@
    private void seeAToken() {
        if (!system.hasSeenAToken()) {
            try {
                goToAToken();
            } catch (Exception | AssertionError ignored) {
                // The tests of those steps report it.
            }
            system.startOver();
        }
    }

    private void goToAToken() throws Exception {
@steps@    }
)java";

constexpr std::string_view kJavaDriver =
    R"java(// Written by Pathfront. The next export replaces this file; your part is in @stem@Adapter.java.

import java.util.*;

/** Sends inputs to the adapter by the names that they have in the model. */
class @stem@Driver extends PathfrontValues {
    private @stem@Adapter adapter = new @stem@Adapter();
    private Tokens tokens = new Tokens();
    private boolean gaveState;

    Reply reset() throws Exception {
        return replyWith(adapter.reset());
    }

    Reply send(String input, Object... arguments) throws Exception {
        Object[] outgoing = Arrays.stream(arguments).map(tokens::outgoing).toArray();
        return replyWith(dispatch(input, outgoing));
    }

    /**
     * A value that the system chooses. Where a test first expects it, it is remembered, and must differ from the
     * earlier ones of its place. Later it is compared, or sent back. Number 0 is one that was never issued.
     */
    Placeholder token(long number, String place) {
        return new Placeholder(tokens, number, place);
    }

    Placeholder token(long number) {
        return token(number, null);
    }

    Placeholder anything() {
        return new Placeholder(null, 0, null);
    }

    /** From the next step on, the system may give the values of these tokens again. */
    void release(Long... numbers) {
        Collections.addAll(tokens.released, numbers);
    }

    /** The next step sends a wrong token. If that has the other's value, one never issued goes in its place. */
    void avoid(long wrong, long other) {
        tokens.avoid(wrong, other);
    }

    boolean hasSeenAToken() {
        return Tokens.lastSeen != null;
    }

    boolean gaveState() {
        return gaveState;
    }

    /** Takes a new adapter, as each test does. */
    void startOver() {
        adapter = new @stem@Adapter();
        tokens = new Tokens();
        gaveState = false;
    }

    private Reply replyWith(List<Output> outputs) throws Exception {
        Reply given = new Reply(List.copyOf(outputs), Objects.requireNonNullElse(adapter.state(), ""));
        gaveState |= !given.state().isEmpty();
        return given;
    }

    private List<Output> dispatch(String input, Object[] arguments) throws Exception {
        switch (input) {
@inputs@            default:
                throw new IllegalArgumentException("the model has no input " + input);
        }
    }
}
)java";

constexpr std::string_view kJavaAdapter =
    R"java(// Connects the tests to your system. Fill it in once: Pathfront never overwrites this file.
//
// Each method gives your system one input, and returns the outputs that this caused, in order:
// List.of() for none, or for example List.of(output("beep"), output("show", "Hello", 2)).
// Enum members are strings, records are maps and arrays are lists.
//
@outputs@

import java.util.*;

class @stem@Adapter extends PathfrontValues {
    /** Starts your system afresh, before each test. */
    List<Output> reset() throws Exception {
        throw new UnsupportedOperationException("fill in reset in @stem@Adapter.java");
    }

    /** The model's name for the state that your system is in, or "" to leave it unchecked. */
    String state() throws Exception {
        return "";
    }
@stubs@}
)java";

constexpr std::string_view kJavaValues = R"java(// Written by Pathfront. The next export replaces this file.

import java.math.BigDecimal;
import java.util.*;
import java.util.stream.IntStream;

/** What the tests and their adapter share. */
class PathfrontValues {
    record Output(String name, List<Object> arguments) {
        @Override
        public boolean equals(Object object) {
            return object instanceof Output other && name.equals(other.name) && same(arguments, other.arguments, 1e-9);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public String toString() {
            return arguments.isEmpty() ? name : name + arguments;
        }
    }

    /** What one step gives. States are compared only if both are known. */
    record Reply(List<Output> outputs, String state) {
        @Override
        public boolean equals(Object object) {
            return object instanceof Reply other && outputs.equals(other.outputs)
                    && (state.isEmpty() || other.state.isEmpty() || state.equals(other.state));
        }

        @Override
        public int hashCode() {
            return outputs.hashCode();
        }
    }

@tokens@
    static Reply reply(String state, Output... outputs) {
        return new Reply(List.of(outputs), state);
    }

    static Output output(String name, Object... arguments) {
        return new Output(name, list(arguments));
    }

    static List<Object> list(Object... items) {
        return Arrays.asList(items);
    }

    /** fields("size", "large", "shots", 2) */
    static Map<Object, Object> fields(Object... namesAndValues) {
        Map<Object, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }

    /** Whether `b` will do where `a` is expected. A real may be off by the fraction `rounding`; an int must be exact. */
    private static boolean same(Object a, Object b, double rounding) {
        if (a instanceof Placeholder x) {
            return x.accepts(b);
        }
        if (b instanceof Placeholder y) {
            return y.accepts(a);
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return x.size() == y.size()
                    && IntStream.range(0, x.size()).allMatch(i -> same(x.get(i), y.get(i), rounding));
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet())
                    && x.keySet().stream().allMatch(key -> same(x.get(key), y.get(key), rounding));
        }
        if (a instanceof Number x && b instanceof Number y) {
            if (isWhole(x) && isWhole(y)) {
                return x.longValue() == y.longValue();
            }
            double gap = Math.abs(x.doubleValue() - y.doubleValue());
            double size = Math.max(Math.abs(x.doubleValue()), Math.abs(y.doubleValue()));
            return Double.isFinite(gap)
                    && (x instanceof Double ? gap <= rounding * size : exactly(x).compareTo(exactly(y)) == 0);
        }
        return Objects.equals(a, b);
    }

    private static BigDecimal exactly(Number number) {
        return number instanceof Double || number instanceof Float
                ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString());
    }

    private static boolean isWhole(Number number) {
        return number instanceof Long || number instanceof Integer;
    }
}
)java";

// A method holds 64 KiB of code, and a class 65,535 constants. A character of a test makes at most four bytes of the
// one and half an entry of the other.
constexpr std::size_t kLongestJavaMethod = 12'000;
constexpr std::size_t kLongestJavaClass = 100'000;

/// ASCII, since javac reads in the locale's encoding. A doubled backslash starts no Unicode escape, even in a comment.
std::string javaText(std::string_view text, bool isQuoted) {
    return escaped(text, [isQuoted](char32_t character) -> std::string {
        if (character == '\\' || (isQuoted && character == '"')) {
            return {'\\', static_cast<char>(character)};
        }
        if (character < ' ') {
            return fmt::format("\\{:03o}", static_cast<unsigned>(character));
        }
        return character > '~' ? utf16Escape(character) : "";
    });
}

constexpr Language kJava = {.string = [](std::string_view text) { return '"' + javaText(text, true) + '"'; },
                            .integer = [](std::int64_t number) { return std::to_string(number) + 'L'; },
                            .comment = [](const std::string& line) { return "// " + javaText(line, false); },
                            .truths = {"false", "true"},
                            .list = "list(@items@)",
                            .record = "fields(@items@)",
                            .field = "@name@, @value@",
                            .statement = "        @code@;\n"};

// In full, in case the user's system has classes of these names.
constexpr Framework kJunit = {
    .casing = Casing::Camel,
    .prefix = "test",
    .gaveState = "system.gaveState()",
    .fail = "        org.junit.jupiter.api.Assertions.assertTrue(@compared@,\n                @why@);\n",
    .skip = "        org.junit.jupiter.api.Assumptions.assumeTrue(@compared@,\n                @why@);\n"};

std::string javaType(const Type& type) {
    switch (shapeOf(type)) {
    case Type::Kind::Unknown: return "Object";
    case Type::Kind::Bool: return "boolean";
    case Type::Kind::Int: return "long";
    case Type::Kind::Real: return "double";
    case Type::Kind::Array: return "List<?>";
    case Type::Kind::Record: return "Map<?, ?>";
    default: return "String";
    }
}

std::string javaArgument(const Field& field, const std::string& /*name*/, std::size_t index) {
    return field.type->kind == Type::Kind::Real ? fmt::format("((Number) arguments[{}]).doubleValue()", index)
                                                : fmt::format("({}) arguments[{}]", javaType(*field.type), index);
}

/// The statements of a test. A long one calls classes that are added to `parts`.
std::string javaBody(const std::vector<Exchange>& exchanges, std::vector<std::string>& parts) {
    std::vector<std::string> lines;
    lines.reserve(exchanges.size());
    for (const auto& [release, call, reply] : exchanges) {
        lines.push_back(fmt::format("{}        assertEquals({}, {});\n", release, reply, call));
    }
    const std::vector<std::string> pieces = packed(lines, kLongestJavaMethod);
    if (pieces.size() == 1) {
        return pieces.front();
    }
    std::string body;
    for (const std::string& piece : pieces) {
        body += fmt::format("        new Steps{}().run();\n", parts.size() + 1);
        parts.push_back(fmt::format("\n    private class Steps{} {{ void run() throws Exception {{\n{}    }} }}\n",
                                    parts.size() + 1, piece));
    }
    return body;
}

/// A nested class takes no order from the class around it.
std::string javaClassBody(const std::vector<std::string>& groups) {
    int number = 0;
    const auto nest = [&](const std::string& group) {
        return fmt::format("\n    @Nested\n    @Order({0})\n    @TestMethodOrder(MethodOrderer.OrderAnnotation.class)\n"
                           "    class Group{0} {{\n{1}    }}\n",
                           ++number, group);
    };
    return groups.size() == 1 ? groups.front() : joined(groups, nest, "");
}

} // namespace

ExportedFiles makeJunit(const ExportRequest& request) {
    const Model& model = request.machine->model();
    const std::string stem = adapterStemOf(request, Casing::Pascal);
    const std::string className = testClassName(request);
    std::vector<std::string> tests;
    std::vector<std::string> parts;
    const auto stepsOf = [&](const Trace& trace) {
        return javaBody(exchangesOf(trace, request.machine, kJava), parts);
    };
    const CodedSuite suite(request, kJava, kJunit, "    ");
    for (const CodedTest& test : suite.tests) {
        tests.push_back(fmt::format("\n{}    @Test\n    @Order({})\n    void {}() throws Exception {{\n{}{}{}    }}\n",
                                    test.remarks, tests.size() + 1, test.name,
                                    test.needsAToken ? "        seeAToken();\n" : "",
                                    test.trace != nullptr ? stepsOf(*test.trace) : "", test.ending));
    }
    if (suite.toAToken) {
        parts.push_back(filled(kJavaToAToken, {{"why", kWhyToAToken}, {"steps", stepsOf(*suite.toAToken)}}));
    }
    const std::vector<std::string> groups = packed(tests, kLongestJavaClass);
    std::string inputs;
    std::string stubs;
    for (const Stub& stub : stubsOf(model, Casing::Camel)) {
        const auto parameter = [](const Field& field, const std::string& name, std::size_t) {
            return javaType(*field.type) + " " + name;
        };
        inputs += fmt::format("            case {}:\n                return adapter.{}({});\n",
                              kJava.string(stub.input->name), stub.method, eachParameter(stub, javaArgument));
        stubs += fmt::format(
            "\n    {0}\n    List<Output> {1}({2}) throws Exception {{\n"
            "        throw new UnsupportedOperationException(\"fill in {1} in {3}Adapter.java\");\n    }}\n",
            kJava.declaration(stub), stub.method, eachParameter(stub, parameter), stem);
    }
    return {{mainFileName(request, className + ".java"),
             filled(kJavaTests,
                    {{"stem", stem},
                     {"heading", kJava.heading(request)},
                     {"class", className},
                     {"classOrder", groups.size() == 1 ? "" : "@TestClassOrder(ClassOrderer.OrderAnnotation.class)\n"},
                     {"tests", javaClassBody(groups)},
                     {"parts", joined(parts, std::identity(), "")}})},
            {stem + "Adapter.java",
             filled(kJavaAdapter, {{"stem", stem}, {"outputs", kJava.outputsHelp(model)}, {"stubs", stubs}}), true},
            {stem + "Driver.java", filled(kJavaDriver, {{"stem", stem}, {"inputs", inputs}})},
            {"PathfrontValues.java", filled(kJavaValues, {{"tokens", std::string(kJavaTokens)}})},
            javaBridge(stem)};
}

} // namespace pathfront::inline formats::exporting
