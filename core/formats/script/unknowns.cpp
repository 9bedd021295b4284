#include "core/formats/import/scanning.h"
#include "core/formats/script/flat_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace pathfront::inline formats::importing {
namespace {

constexpr std::array<std::string_view, 13> kWritingSigns = {
    "=", ":=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "++", "--", "←"};
constexpr std::array<std::string_view, 9> kChangingVerbs = {"increment", "decrement", "increase", "decrease", "reset",
                                                            "clear",     "toggle",    "inc",      "dec"};
// In code, `set(x)` only reads x.
constexpr std::array<std::string_view, 5> kChangingVerbsOfProse = {"set", "update", "add", "subtract", "store"};

class UnknownFinder {
public:
    explicit UnknownFinder(FlatProgram& program) : program_(program), dependents_(program.slots.size()) {
        for (const auto& [name, slot] : program.globals) {
            byPlainName_.emplace(plain(name), slot);
        }
    }

    void run() {
        for (const FlatTransition& move : program_.moves) {
            if (move.guard) {
                condition(*move.guard, move.line);
            }
            statement(move.action);
        }
        while (!pending_.empty()) {
            const int slot = pending_.back();
            pending_.pop_back();
            for (const ScriptExpr* assignment : dependents_[slot]) {
                mark(assignment->parts[0].root().slot, *assignment);
            }
        }
    }

private:
    static std::string plain(std::string_view name) {
        std::string letters = inLowerCase(name);
        std::erase(letters, '_');
        return letters;
    }

    bool markSlot(int index) {
        ScriptSymbol& slot = program_.slots[index];
        if (std::exchange(slot.role, ScriptSymbol::Role::Unknown) == ScriptSymbol::Role::Unknown) {
            return false;
        }
        pending_.push_back(index);
        if (const auto flag = program_.globals.find(nameOfSetFlag(slot.name)); flag != program_.globals.end()) {
            markSlot(flag->second);
        }
        return true;
    }

    void report(const std::string& name, const ScriptExpr& cause) {
        program_.remarks.push_back(
            {cause.line, fmt::format("the model cannot follow what '{}' does to '{}', so it does not keep that value; "
                                     "tests state it where a guard needs it",
                                     excerptOf(cause.source), name)});
    }

    void mark(int index, const ScriptExpr& cause) {
        if (markSlot(index)) {
            report(program_.slots[index].name, cause);
        }
    }

    void markWithFields(const std::string& name, const ScriptExpr& cause) {
        if (!markedNames_.insert(name).second) {
            return;
        }
        const auto whole = program_.globals.find(name);
        bool any = whole != program_.globals.end() && markSlot(whole->second);
        for (auto field = program_.globals.lower_bound(name + ".");
             field != program_.globals.end() && field->first.starts_with(name + "."); ++field) {
            any = markSlot(field->second) || any;
        }
        if (any) {
            report(name, cause);
        }
    }

    // `x = …`, `x[i]++`, `--x` and `x.push(…)`
    void findWrites(const std::vector<CodeToken>& tokens, const ScriptExpr& cause) {
        std::vector<std::string> indexed;
        std::string path;
        bool stepped = false;
        for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
            const std::string_view text = tokens[i].text;
            const std::string_view before = i > 0 ? tokens[i - 1].text : "";
            if (tokens[i].kind == CodeToken::Kind::Word) {
                const bool continues = before == "." && path != "this";
                stepped = continues ? stepped : before == "++" || before == "--";
                if (continues && tokens[i + 1].text == "(") {
                    markReceiver(path, text, cause);
                }
                path.resize(continues ? path.size() : 0);
                path.append(continues ? "." : "").append(text.substr(text[0] == '$' ? 1 : 0));
                if (stepped && tokens[i + 1].text != ".") {
                    markWithFields(path, cause);
                }
            } else if (text == "[") {
                indexed.push_back(std::exchange(path, {}));
            } else if (text == "]" && !indexed.empty()) {
                path = std::move(indexed.back());
                indexed.pop_back();
            } else if (std::ranges::count(kWritingSigns, text) > 0) {
                markWithFields(path, cause);
            } else if (text != ".") {
                path.clear();
            }
        }
    }

    // A method cannot change a number, a bool or a string.
    void markReceiver(const std::string& name, std::string_view method, const ScriptExpr& cause) {
        const auto found = program_.globals.find(name);
        if (found != program_.globals.end() && method != "equals") {
            const InferredType& shape = program_.slots[found->second].shape;
            if (!shape.isKnown() || !shape.lengths.empty()) {
                markWithFields(name, cause);
            }
        }
    }

    void markVariableCalled(const std::string& plainName, const ScriptExpr& cause) {
        const auto [first, last] = byPlainName_.equal_range(plainName);
        for (auto found = first; found != last; ++found) {
            if (program_.slots[found->second].role == ScriptSymbol::Role::Variable) {
                mark(found->second, cause);
            }
        }
    }

    // "increment the count", `reset(count)` and `resetCount()`
    void findSpokenChanges(const std::vector<CodeToken>& tokens, const ScriptExpr& cause) {
        const bool prose =
            cause.kind == ScriptExpr::Kind::Text && cause.source.find_first_of("(=") == std::string_view::npos;
        bool changes = false;
        for (const CodeToken& token : tokens) {
            const std::string word = plain(token.text);
            if (changes) {
                markVariableCalled(word, cause);
            }
            for (const std::string_view verb : kChangingVerbs) {
                changes = changes || word == verb;
                if (word.starts_with(verb)) {
                    markVariableCalled(word.substr(verb.size()), cause);
                }
            }
            changes = changes || (prose && std::ranges::count(kChangingVerbsOfProse, word) > 0);
        }
    }

    void condition(const ScriptExpr& code, int line) {
        forEachNode(code, [&](const ScriptExpr& node) {
            const bool steps =
                node.kind == ScriptExpr::Kind::Text &&
                (node.source.find("++") != std::string_view::npos || node.source.find("--") != std::string_view::npos);
            if (steps) {
                findWrites(tokensOf(node.source), {.source = node.source, .line = line});
            }
        });
    }

    void statement(const ScriptExpr& code) {
        if (code.kind == ScriptExpr::Kind::If) {
            condition(code.parts[0], code.line);
            statement(code.parts[1]);
            statement(code.parts[2]);
        } else if (code.kind == ScriptExpr::Kind::Block) {
            std::ranges::for_each(code.parts, [&](const ScriptExpr& part) { statement(part); });
        } else if (code.kind == ScriptExpr::Kind::Assign && code.shape.isKnown()) {
            forEachNode(code, [&](const ScriptExpr& node) {
                if (node.kind == ScriptExpr::Kind::Name) {
                    dependents_[node.slot].push_back(&code);
                }
            });
        } else if (code.kind != ScriptExpr::Kind::Emit && code.kind != ScriptExpr::Kind::Raise) {
            if (code.kind == ScriptExpr::Kind::Assign) {
                markWithFields(program_.slots[code.parts[0].root().slot].name, code);
            }
            const auto tokens = tokensOf(code.source);
            findWrites(tokens, code);
            findSpokenChanges(tokens, code);
        }
    }

    FlatProgram& program_;
    std::vector<std::vector<const ScriptExpr*>> dependents_; ///< the assignments that read each slot
    std::multimap<std::string, int> byPlainName_;
    std::set<std::string> markedNames_;
    std::vector<int> pending_;
};

} // namespace

void markUnknowns(FlatProgram& program) {
    UnknownFinder(program).run();
}

} // namespace pathfront::inline formats::importing
