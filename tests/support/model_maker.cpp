#include "tests/support/model_maker.h"

#include "core/explore/cell_domain.h"

#include <fmt/format.h>

#include <set>

namespace pathfront::testing {
namespace {

constexpr std::string_view kPlainDeclarations = R"(efsm 1
const LIMIT = 2 + 1
var x: int = 0
var y: int = 1
var flag: bool
input a
input b
input c(p: int in -1..2)
input d(p: int in {0, 3}, q: bool)
input e(y: int in 0..2)
output number(value: int)
output truth(value: bool)
)";

constexpr std::string_view kRichDeclarations = R"(enum Colour { red, green, blue }
record Item { colour: Colour, count: int in 0..2 }
fun weight(item: Item, extra: int): int = item.count * 2 + (item.colour == Colour.red ? extra : x)
fun small(n: int): bool = n < LIMIT && n >= 0
var level: real = 0.5
var text: string = "a"
var slots: int[3] = [0, 1, 2]
var items: Item[2]
var held: Item = Item { colour: Colour.green, count: 1 }
input f(item: Item, word: string in {"a", "bc"})
output show(item: Item, text: string, level: real, slots: int[3])
)";

constexpr std::string_view kRealSystemDeclarations = R"(var key: token
var keys: int
var queue: list<int, 2>
input h(t: token)
output issue(value: token)
)";

constexpr std::string_view kDataDeclarations = R"(var table: map<int, int, 2>
output page(items: list<int, 1>, all: map<int, int, 2>)
proc purge(limit: int) { for k, v in table { if (v >= limit) { remove(table, k); emit number(k) } } }
)";

// Each hole in a pattern is filled by one statement of its own, since compilers order a call's arguments as they like.
class ModelMaker {
public:
    ModelMaker(std::uint64_t seed, const ModelShape& shape) : random_(seed), shape_(shape) {}

    std::string make() {
        std::string text(kPlainDeclarations);
        if (shape_.rich) {
            text += kRichDeclarations;
            text += shape_.finite ? "input g(ratio: real in {0.25, 2.0}, word: string in {\"b\"})\n"
                                  : "input g(ratio: real in -2..2, word: string)\n";
        }
        text += shape_.realSystems ? kRealSystemDeclarations : "";
        text += shape_.data ? kDataDeclarations : "";
        text += shape_.chart ? "event v(p: int)\n" + children(0) : "";
        for (int state = 0; state < shape_.states && !shape_.chart; ++state) {
            const bool isFinal = shape_.claims && state + 1 == shape_.states && random_.chance(0.6);
            text += fmt::format("state S{}{}\n", state, state == 0 ? " initial" : isFinal ? " final" : "");
        }
        for (int t = 0; t < shape_.transitions; ++t) {
            const int source = t < shape_.states ? random_.below(t + 1) : random_.below(shape_.states);
            const int target = t + 1 < shape_.states ? t + 1 : random_.below(shape_.states);
            input_ = shape_.inputless && random_.chance(0.08)
                         ? ' '
                         : static_cast<char>('a' + random_.below(shape_.rich ? 7 : 5));
            if (shape_.chart) {
                text += fmt::format("t{}: {}", t, chartHead());
            } else if (shape_.realSystems && input_ != ' ') {
                text += fmt::format("t{}: {}", t, realSystemHead(source, target));
            } else {
                text += fmt::format("t{}: S{} -> S{}{}", t, source, target,
                                    input_ == ' ' ? "" : std::string(" on ") + input_);
                text += input_ == ' ' || random_.chance(0.55) ? fill(" [B]", 2) : "";
            }
            text += random_.chance(0.7) ? fill(random_.chance(0.5) ? " / A" : " / A; A", 2) : "";
            text += shape_.claims ? fmt::format(" @R{} @from:{}\n", t % 4, t % 3) : "\n";
        }
        input_ = ' ';
        for (int count = shape_.claims ? random_.below(3) : 0; count > 0; --count) {
            // Each holds at the start, unless it faults there.
            const Patterns rules{"x != 2",      "x < 4",       "x + y != 3", "!flag || B",
                                 "y == 1 || B", "x == 0 || B", "x >= -3"};
            text += fmt::format("invariant v{}: {}\n", count,
                                fill(rules[random_.below(static_cast<int>(rules.size()))], 1));
        }
        return shape_.testRules ? withTestRules(std::move(text)) : text;
    }

private:
    using Patterns = std::vector<std::string_view>;

    struct Node {
        std::string name;
        bool holdsStates = false;
        bool isChoice = false;
    };

    /// It draws last, so the rest of the model is the same with these and without them.
    std::string withTestRules(std::string text) {
        for (int state = 0; state < shape_.states && !shape_.chart; ++state) {
            nodes_.push_back({fmt::format("S{}", state)});
        }
        text.insert(text.find('\n') + 1, random_.chance(0.35) ? "otherwise unspecified\n" : "");
        const bool hasPreconditions = random_.chance(0.7);
        for (const char input : std::string("acdeh")) {
            input_ = input;
            if (const std::size_t line = text.find(fmt::format("\ninput {}", input));
                line != std::string::npos && hasPreconditions && random_.chance(0.6)) {
                text.insert(text.find('\n', line + 1),
                            fill(random_.chance(0.5) ? " requires B" : " requires B || B", 1));
            }
        }
        input_ = ' ';
        text += fill("goal place: B @own\n", 2);
        text += fill("goal moment: active($) && B\n", 1);
        text += "goal order:";
        for (int part = 0, parts = 2 + random_.below(2); part < parts; ++part) {
            text += part == 0 ? " " : " then ";
            // The first four transitions are left alone, for tests that remove one.
            text += shape_.transitions > 4 && random_.chance(0.5)
                        ? fmt::format("t{}", 4 + random_.below(shape_.transitions - 4))
                        : fill("$", 0);
        }
        return text + "\n";
    }

    std::string children(int depth) {
        std::string text;
        for (int i = 0, count = depth == 0 ? 2 + random_.below(2) : 2; i < count; ++i) {
            const bool nests =
                depth == 0 ? i == 0 || (i == 1 && random_.chance(0.3)) : depth == 1 && random_.chance(0.2);
            const bool isFinal = !nests && i > 0 && i + 1 == count && random_.chance(0.35);
            const bool isChoice = !nests && !isFinal && i > 0 && random_.chance(0.1);
            nodes_.push_back({fmt::format("S{}", nodes_.size()), nests, isChoice});
            text += fmt::format("state {}{} {{\n", nodes_.back().name,
                                i == 0     ? " initial"
                                : isFinal  ? " final"
                                : isChoice ? " choice"
                                           : "");
            text += random_.chance(0.2) ? fill("entry / A\n", 1) : "";
            text += random_.chance(0.2) ? fill("exit / A\n", 1) : "";
            const bool hasRegions = nests && random_.chance(depth == 0 ? 0.8 : 0.3);
            for (int region = 0; hasRegions && region < 2; ++region) {
                text += fmt::format("region R{} {{\n", nodes_.size());
                text += children(depth + 1) + "}\n";
            }
            text += (nests && !hasRegions ? children(depth + 1) : "") + "}\n";
        }
        return text;
    }

    /// Most targets lie near their sources, and the inputs are few, so that regions often fire together.
    std::string chartHead() {
        const int count = static_cast<int>(nodes_.size());
        const int from = random_.below(count);
        const Node& source = nodes_[from];
        const Node& target =
            nodes_[random_.chance(0.6) ? std::clamp(from + (random_.chance(0.6) ? 1 : -1), 0, count - 1)
                                       : random_.below(count)];
        const int kind = source.isChoice ? 0 : random_.below(14);
        const std::string inputs = shape_.realSystems ? "aacceh" : "aacce";
        input_ = kind < 2                         ? ' '
                 : kind < 4                       ? 'c'
                 : kind < 6 && shape_.realSystems ? '@'
                                                  : inputs[random_.below(static_cast<int>(inputs.size()))];
        const std::string trigger = kind == 1 && source.holdsStates ? " when done"
                                    : input_ == ' '                 ? ""
                                    : kind < 4                      ? " on v"
                                    : input_ == '@' ? fmt::format(" after {}ms", 1 + 2 * random_.below(2))
                                                    : std::string(" on ") + input_;
        std::string text = source.name;
        if (trigger.empty() || random_.chance(0.8)) {
            text += !target.holdsStates || random_.chance(0.5) ? " -> "
                    : random_.chance(0.5)                      ? " -> history "
                                                               : " -> deep history ";
            text += target.name;
        }
        if (!trigger.empty() && random_.chance(0.15) && withElse_.insert(source.name + trigger).second) {
            return text + trigger + " [else]";
        }
        return text + trigger + (random_.chance(trigger.empty() && !source.isChoice ? 1 : 0.4) ? fill(" [B]", 1) : "");
    }

    /// All of a transition but its name and action.
    std::string realSystemHead(int source, int target) {
        input_ = random_.chance(0.3) ? '@' : random_.chance(0.3) ? 'h' : input_;
        const std::string trigger =
            input_ == '@' ? fmt::format(" after {}ms", 1 + 2 * random_.below(3)) : std::string(" on ") + input_;
        std::string text = fmt::format("S{}", source);
        text += random_.chance(0.15) ? fmt::format(", S{}", (source + 1) % shape_.states) : "";
        text += random_.chance(0.3) ? trigger : fmt::format(" -> S{}{}", target, trigger);
        if (random_.chance(0.2) && withElse_.insert(trigger).second) {
            return text + " [else]";
        }
        return text + (random_.chance(0.55) ? fill(" [B]", 2) : "");
    }

    /// The holes: A action, B bool, I int, R real, S string, T item, $ state.
    std::string fill(std::string_view pattern, int depth) {
        std::string text;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            const bool startsWord =
                i + 1 < pattern.size() && std::isalpha(static_cast<unsigned char>(pattern[i + 1])) != 0;
            const bool endsWord = i > 0 && std::isalpha(static_cast<unsigned char>(pattern[i - 1])) != 0;
            if (pattern[i] == '$') {
                text += nodes_[random_.below(static_cast<int>(nodes_.size()))].name;
                continue;
            }
            const Patterns choices =
                startsWord || endsWord ? Patterns() : patterns(pattern[i], depth > 0 && random_.chance(0.7));
            text += choices.empty() ? std::string(1, pattern[i])
                                    : fill(choices[random_.below(static_cast<int>(choices.size()))], depth - 1);
        }
        return text;
    }

    Patterns patterns(char hole, bool compound) const {
        Patterns all;
        const auto add = [&](bool wanted, const Patterns& more) {
            all.insert(all.end(), more.begin(), wanted ? more.end() : more.begin());
        };
        const bool rich = shape_.rich;
        const bool unbounded = !shape_.finite;
        switch (hole) {
        case 'A':
            add(shape_.realSystems,
                {"if (keys < 3) { keys++; emit issue(new key) }", "key = none", "push(queue, (I) & 1)",
                 "x = pop(queue)", "remove(queue, I)", "if (keys < 3) { keys++; emit issue(new key) }"});
            add(true,
                {"x = (I) % 4", "y = (y + 1) % 3", "x = (x + 1) % 5", "flag = B", "emit number(I)", "emit truth(B)"});
            add(compound, {"if (B) { A } else { A }", "if (B) { A; A }"});
            add(shape_.data,
                {"table[(I) & 1] = (I) & 1", "table[y] = 1", "remove(table, I)", "purge(I)",
                 "emit page(slice(keys(table), y, y + 1), table)", "if (B) { let z = I; A; emit number(z) }",
                 "for i in 0..1 { if (i == I) { A } }", "for v in values(table) { y = (y + v) % 3 }"});
            add(shape_.chart, {"raise v(y)", "raise v((I) & 1)", "emit number(y)"});
            add(unbounded, {"x++", "y -= I", "x *= 3000000000", "x = I"});
            add(rich, {"slots[I] = (I) % 2", "held = T", "items[abs(I) % 2].colour = Colour.blue",
                       "emit show(T, S, R, slots)"});
            add(rich && unbounded,
                {"level = R", "text = S", "text += S", "slots = [slots[1], I, slots[0]]", "items[0] = T"});
            break;
        case 'B':
            add(true, {"flag", "I < I", "I == I", "I >= I", "I != I", "I > I", "I <= I"});
            add(compound, {"(B && B)", "(B || B)", "!(B)", "(B && B)", "((B) == (B))", "(B ? B : B)"});
            add(input_ == 'd', {"q", "!q"});
            add(shape_.data,
                {"(I in table)", "any(k, v in table: k + v == I)", "all(k in table: B)", "(table == [0: 1, y: 0])"});
            add(shape_.data && rich, {"startsWith(S, S)", "endsWith(S, S)", "contains(S, S)"});
            add(!nodes_.empty(), {"active($)", "!active($)"});
            add(input_ == 'h', {"t == key", "t == key", "t == key", "t != key"});
            add(shape_.realSystems, {"(I in queue)", "(I in 0..1)"});
            add(rich && compound,
                {"R < R", "R == I", "S == S", "S < S", "T != T", "small(I)", "T.colour == Colour.red"});
            break;
        case 'I':
            add(shape_.realSystems && compound, {"(I & I)", "(I | I)", "(I ^ I)", "(I & 5)", "(I | -3)", "~(I)",
                                                 "(I << y)", "(I >> x)", "len(queue)", "queue[y]"});
            add(shape_.data && compound,
                {"table[y]", "len(table)", "count(i in 0..2: i < I)", "indexOf(values(table), I)"});
            add(!compound, {"x", "x", "y", "0", "1", "2", "LIMIT", "-1"});
            add(!compound && (input_ == 'c' || input_ == 'd'), {"p", "p", "p", "p"});
            add(compound, {"x", "y", "(I + I)", "(I - I)", "(I * I)", "(I / 2)", "(I % 3)", "(6 / (I + 2))", "-(I)",
                           "abs(I)", "min(I, I)", "max(I, I, I)", "(B ? I : I)"});
            add(rich && compound, {"slots[abs(I) % 3]", "T.count", "weight(T, I)", "len(S)", "int(R)"});
            break;
        case 'R':
            add(true, {"level", "1.5", "real(I)"});
            add(input_ == 'g', {"ratio", "ratio"});
            add(compound, {"(R + I)", "(R * R)", "(R / R)", "(R % 2)", "-(R)", "abs(R)", "min(R, I)", "(B ? I : R)"});
            break;
        case 'S':
            add(true, {"text", "\"a\"", "\"b\"", "\"é\""});
            add(input_ == 'f' || input_ == 'g', {"word", "word"});
            add(compound, {"(S + S)", "(B ? S : S)"});
            break;
        case 'T':
            add(true, {"held", "items[0]", "items[1]"});
            add(input_ == 'f', {"item", "item"});
            add(compound, {"items[abs(I) % 2]", "Item { count: abs(I) % 2, colour: held.colour }", "(B ? T : T)"});
            break;
        default: break;
        }
        return all;
    }

    Random random_;
    ModelShape shape_;
    char input_ = ' '; ///< blank for none, and @ for a time-out
    std::set<std::string> withElse_;
    std::vector<Node> nodes_; ///< the states of a statechart
};

} // namespace

std::string makeModel(std::uint64_t seed, const ModelShape& shape) {
    return ModelMaker(seed, shape).make();
}

std::vector<Stimulus> makeStimuli(const Machine& machine, int count, Random& random) {
    const std::vector<Signal>& inputs = machine.model().inputs;
    std::vector<Stimulus> stimuli(count);
    for (Stimulus& stimulus : stimuli) {
        stimulus.input = random.below(static_cast<int>(inputs.size()));
        drawCells(machine, domainsOf(machine, stimulus.input), stimulus.arguments, random);
    }
    return stimuli;
}

std::vector<Stimulus> allStimuli(const Machine& machine) {
    std::vector<Stimulus> all;
    for (int input = 0; input < std::ssize(machine.model().inputs); ++input) {
        std::vector<Stimulus> partial{{input}};
        for (const CellDomain& domain : domainsOf(machine, input)) {
            std::vector<Stimulus> longer;
            for (const Cell value : domain.valuesIfAtMost(100)) {
                for (const Stimulus& stimulus : partial) {
                    longer.emplace_back(stimulus).arguments.cells.push_back(value);
                }
            }
            partial = std::move(longer);
        }
        all.insert(all.end(), partial.begin(), partial.end());
    }
    return all;
}

} // namespace pathfront::testing
