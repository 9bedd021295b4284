#include "core/formats/models/smc/smc.h"

#include "core/formats/models/reading/reading.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline formats {

using namespace reading;

namespace {

constexpr std::string_view kContextPrefix = "ctxt.";

/// `ctxt.count` in a guard is what an action assigns as `count`.
bool isContextProperty(std::string_view text, std::size_t at) {
    std::string_view rest = text.substr(at);
    return (at == 0 || !isWordByte(text[at - 1])) && take(rest, kContextPrefix) && !takeWord(rest).empty() &&
           !rest.starts_with('(');
}

/// Blanks comments, which nest, and the host code between `%{` and `%}`, keeping line ends.
std::string withoutSmcComments(std::string_view text) {
    std::string kept;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view opening = text.substr(at, 2);
        std::size_t end = at + 2;
        if (opening == "//") {
            end = std::min(text.find('\n', at), text.size());
        } else if (opening == "%{") {
            end = std::min(text.find("%}", at), text.size()) + 2;
        } else if (opening == "/*") {
            for (int depth = 1; depth > 0 && end <= text.size();) {
                const int change = text.substr(end, 2) == "/*" ? 1 : text.substr(end, 2) == "*/" ? -1 : 0;
                depth += change;
                end += change == 0 ? 1 : 2;
            }
        } else if (isContextProperty(text, at)) {
            at += kContextPrefix.size();
            continue;
        } else {
            end = std::max(at + 1, endOfQuoted(text, at));
            // PHP and Perl put a sigil before each variable.
            kept += text[at] == '$' ? "" : text.substr(at, end - at);
            at = end;
            continue;
        }
        if (end > text.size()) {
            refuseAt(1 + static_cast<int>(std::ranges::count(kept, '\n')),
                     "this " + cited(opening) + " is never closed");
        }
        kept.append(" ").append(std::ranges::count(text.substr(at, end - at), '\n'), '\n');
        at = end;
    }
    return kept;
}

class SmcParser {
public:
    explicit SmcParser(std::string_view text) : text_(withoutSmcComments(text)) { advance(0); }

    SmcFile parse() {
        SmcFile file;
        while (at_ < text_.size()) {
            const int line = line_;
            expect("%", "a directive such as '%start' or '%map'");
            const std::string directive = word("a directive");
            if (directive == "start") {
                file.start = word("the start state");
                file.startLine = line;
            } else if (directive == "map") {
                const std::string map = word("the name of the map");
                expect("%%", "'%%'");
                while (!accept("%%")) {
                    file.states.push_back(state(map));
                }
            } else if (line == line_) {
                const std::string_view value = rest().substr(0, rest().find('\n'));
                file.className = directive == "class" ? withoutMargins(value) : file.className;
                advance(value.size());
            }
        }
        if (file.start.empty() || file.states.empty()) {
            refuseAt(line_, file.start.empty() ? "there is no '%start'" : "there is no '%map' with a state");
        }
        return file;
    }

private:
    std::string_view rest() const { return std::string_view(text_).substr(at_); }

    void advance(std::size_t length) {
        const std::size_t next = std::min(text_.find_first_not_of(" \t\n\f", at_ + length), text_.size());
        if (next < text_.size()) {
            line_ += static_cast<int>(std::ranges::count(rest().substr(0, next - at_), '\n'));
        }
        at_ = next;
    }

    [[noreturn]] void fail(const std::string& wanted) const {
        refuseAt(line_,
                 "expected " + wanted + ", but " + (rest().empty() ? "the file ends" : "found " + cited(rest())));
    }

    bool accept(std::string_view symbol) {
        const bool found = rest().starts_with(symbol);
        advance(found ? symbol.size() : 0);
        return found;
    }

    void expect(std::string_view symbol, const std::string& wanted) {
        if (!accept(symbol)) {
            fail(wanted);
        }
    }

    std::string word(const std::string& wanted) {
        std::size_t length = 0;
        for (const std::string_view text = rest(); length < text.size(); ++length) {
            if (text.substr(length, 2) == "::") {
                ++length;
            } else if (!isWordByte(text[length]) && text[length] != '.') {
                break;
            }
        }
        if (length == 0) {
            fail(wanted);
        }
        std::string found(rest().substr(0, length));
        requireIntact(found, line_);
        advance(length);
        return found;
    }

    /// What stands in a pair of brackets; nothing if none opens here.
    std::string_view enclosed(std::string_view pair) {
        const std::string_view text = rest();
        if (!text.starts_with(pair[0])) {
            return {};
        }
        const std::size_t end = findOutside(text, pair.substr(1), 1);
        if (end == std::string_view::npos) {
            refuseAt(line_, "this " + cited(pair.substr(0, 1)) + " is never closed");
        }
        advance(end + 1);
        return withoutMargins(text.substr(1, end - 1));
    }

    std::string code(std::string_view pair) {
        const int line = line_;
        std::string text;
        for (const Line& part : linesOf(enclosed(pair))) {
            requireIntact(part.text, line + part.number - 1);
            text.append(text.empty() ? "" : " ").append(part.text);
        }
        return text;
    }

    std::vector<ChartAction> actions() {
        if (!rest().starts_with('{')) {
            fail("'{' and the actions");
        }
        const int line = line_;
        const std::string text = code("{}");
        return text.empty() ? std::vector<ChartAction>{} : std::vector{ChartAction{.text = text, .line = line}};
    }

    SmcState state(const std::string& map) {
        SmcState state{.map = map, .line = line_};
        state.name = word("a state or '%%'");
        while (!accept("{")) {
            std::string_view next = rest();
            const std::string_view kind = takeWord(next);
            if (kind != "Entry" && kind != "Exit") {
                fail("'Entry', 'Exit' or '{'");
            }
            advance(kind.size());
            (kind == "Entry" ? state.entry : state.exit) = actions();
        }
        while (!accept("}")) {
            state.transitions.push_back(transition());
        }
        return state;
    }

    SmcTransition transition() {
        SmcTransition transition{.line = line_};
        transition.event = word("a transition or '}'");
        for (const std::string_view parameter : splitOutside(enclosed("()"), ",")) {
            std::string_view type = parameter;
            const std::string_view name = takeWord(type);
            if (take(type, ":") && !name.empty()) {
                transition.parameters.push_back({.name = std::string(name), .type = std::string(type), .line = line_});
            } else if (type.empty()) {
                transition.parameters.push_back({.name = std::string(name), .line = line_});
            }
        }
        transition.guard = code("[]");
        std::string next = word("the next state, 'nil', 'push' or 'pop'");
        if (accept("/")) {
            transition.target = std::exchange(next, word("'push'"));
            if (next != "push") {
                fail("'push' after '/'");
            }
        }
        if (next == "push") {
            expect("(", "'('");
            transition.pushed = word("the state to push");
            expect(")", "')'");
        } else if (next == "pop") {
            transition.pops = true;
            for (const std::string_view part : splitOutside(enclosed("()"), ",")) {
                transition.popped.emplace_back(part);
            }
        } else {
            transition.target = next == "jump" && rest().starts_with('(') ? code("()") : next;
        }
        transition.target = transition.target == "nil" ? "" : transition.target;
        transition.actions = actions();
        return transition;
    }

    std::string text_;
    std::size_t at_ = 0;
    int line_ = 1;
};

} // namespace

SmcFile parseSmc(std::string_view text) {
    return SmcParser(text).parse();
}

} // namespace pathfront::inline formats
