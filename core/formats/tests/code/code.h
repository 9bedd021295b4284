#pragma once

#include "core/formats/tests/allowed_replies.h"
#include "core/formats/tests/formats.h"
#include "core/formats/tests/identifiers.h"
#include "core/formats/tests/text.h"
#include "core/formats/tests/typed_values.h"
#include <list>

// What the formats that are programs share. Each has tests, a driver and an adapter. The driver has the shape of the
// adapter protocol: reset, or one input by its name in the model, gives outputs and perhaps the state.

namespace pathfront::inline formats::exporting {

/// The adapter's method for an input.
struct Stub {
    struct Parameter {
        const Type& type;
        std::string name;
        std::size_t index;
    };

    const Signal* input = nullptr;
    std::string method;
    std::vector<Parameter> parameters;
};

/// The kind of value that an adapter sees: Array for a list, and Unknown for a token, which may be anything.
Type::Kind shapeOf(const Type& type);

/// `reply("Idle", output("refund"))`, from the state's literal and the outputs' with commas between.
std::string replyAsACall(const std::string& state, const std::string& outputs);

/// How a language writes values, comments and an adapter's methods.
struct Language {
    using Pair = std::string (*)(const std::string&, const std::string&);

    std::string (*string)(std::string_view);
    std::string (*integer)(std::int64_t);
    std::string (*real)(double) = nullptr;           ///< unless it is written as in a model
    std::string (*comment)(const std::string& line); ///< with its marker; the line has only visible characters
    std::array<const char*, 2> truths;               ///< false, true
    const char* list;                                ///< a pattern with @items@
    const char* record;                              ///< likewise
    Pair field;                                      ///< from the literals of its name and its value
    Pair argument = nullptr;                         ///< from its plain name and its literal, if inputs name them
    std::string (*output)(const std::string& items, bool isBare) = [](const std::string& items, bool) {
        return "output(" + items + ")";
    };
    const char* anyOrder = "anyOrder(@items@)";
    Pair reply = replyAsACall;
    const char* statement;                            ///< a line of a test, with @code@
    std::string (*parameter)(const Stub::Parameter&); ///< its declaration
    const char* receiver = "";                        ///< what a method declares before its parameters
    const char* stub;                                 ///< lines with @method@, @parameters@ and @stem@
    const char* indent = "    ";                      ///< of a method

    std::string literal(const TypedValue& typed, const TokenChanges& news = {}) const;
    std::string literal(const AllowedReply& allowed, const Model& model) const;
    /// The line that comes before a step in which the model gives up reusable tokens, or nothing.
    std::string release(const TokenChanges& news) const;
    /// The lines for the reset, then for each step. `check` is a pattern with @call@, such as
    /// `system.send("setPrice", 14)`, and @reply@, such as `reply("Idle", output("refund"))`. Advice on a failure comes
    /// as a further argument in @message@, or as a call on the reply in @because@.
    /// With `leaving`, a step also accepts the model's other replies, and those lines follow it if there are any.
    std::vector<std::string> steps(const Trace& trace, const MachineRef& machine, std::string_view check,
                                   const std::optional<std::string>& leaving) const;
    /// Comment lines with the name, goal and note of a test.
    std::string remarks(const TestCase& test, std::string_view indent) const;
    /// A comment line with the model's title.
    std::string heading(const ExportRequest& request) const;
    /// The adapter that the template of that name gives, with a method for each of the model's inputs.
    ExportedFile adapter(std::string_view name, const std::string& stem, const Model& model, Casing casing) const;
};

std::vector<Stub> stubsOf(const Model& model, Casing casing);
std::string adapterStemOf(const ExportRequest& request, Casing casing);
/// From the main file's name, or else the model's: "VendingTest".
std::string testClassName(const ExportRequest& request);

/// How a test framework writes a test.
struct Framework {
    Casing casing;
    const char* prefix;         ///< of a test's name
    const char* gaveState;      ///< asks the driver whether the adapter has named a state
    const char* followsThePlan; ///< asks it whether each reply was the test's own
    const char* fail;           ///< lines that fail a test, with the message @why@, unless @compared@ holds
    const char* skip;           ///< likewise
    const char* tag = "";       ///< a line that tells the framework's reports of the requirements @tags@
};

struct CodedTest {
    std::string name;
    std::string remarks;
    const Trace* trace = nullptr; ///< null for the one that fails because there are no tests
    bool needsAToken = false;     ///< it sends a false one before it has been given any
    std::string ending;           ///< lines that keep it from passing if it compared nothing
    std::string tagging;          ///< its first line, if it has requirement tags
};

struct CodedSuite {
    /// It points into the request.
    CodedSuite(const ExportRequest& request, const Language& language, const Framework& framework,
               std::string_view indentOfRemarks);

    std::vector<CodedTest> tests;
    std::optional<Trace> toAToken; ///< if a test needs one
    std::list<Trace> shortened;    ///< of the tests that plan on a choice which the system does not show in time
    std::string leaving;           ///< lines that skip the rest of a test once the system has given another right reply
};

/// A comment for the function that takes CodedSuite::toAToken.
inline constexpr const char* kWhyToAToken =
    "A false token is made to look like a real one, so a test that runs first gets one. This is no check.";

/// Joins pieces into as few parts as stay within `most` characters. A longer piece is a part by itself.
std::vector<std::string> packed(const std::vector<std::string>& pieces, std::size_t most);

} // namespace pathfront::inline formats::exporting
