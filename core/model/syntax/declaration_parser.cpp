#include "core/model/syntax/declaration_parser.h"

#include "core/model/limits.h"
#include "core/model/spelling.h"
#include "core/model/syntax/expression_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathfront::inline model {
namespace {

class DeclarationParser {
public:
    DeclarationParser(std::string_view source, bool inLayout) : source_(source), inLayout_(inLayout) {}

    ParsedDeclaration parse() {
        if (tokens_.peek().endsLine()) {
            return blankLines();
        }
        out_.kind = DeclarationKind::Unreadable;
        out_.code = tokens_.peek().span;
        std::optional<SyntaxError> failure;
        try {
            inLayout_ ? layoutEntry() : declaration();
            if (!atEnd() && out_.opening.empty()) {
                tokens_.fail("the end of the line");
            }
        } catch (const SyntaxError& error) {
            failure = error;
            skipTheRest();
        }
        std::ranges::for_each(expressions_.skippedErrors(), [&](const SyntaxError& error) { report(error); });
        if (failure) {
            report(*failure);
        }
        out_.code.end = tokens_.end();
        if (out_.kind == DeclarationKind::Transition && !out_.ends.empty()) {
            out_.label.end = std::max(out_.label.end, out_.label.begin);
            if (failure && out_.tags.empty()) {
                out_.label.end = std::max(out_.label.begin, out_.code.end);
            }
        }
        const Token& next = tokens_.peek();
        out_.text = source_.substr(0, next.endsLine() ? next.span.end : next.span.begin);
        return {std::move(out_), tokens_.reach()};
    }

private:
    bool atEnd() { return inLayout_ ? tokens_.peek().endsLine() : tokens_.atDeclarationEnd(); }

    bool opensBlock() {
        if (!tokens_.peek().is("{")) {
            return false;
        }
        out_.opening = tokens_.take().span;
        tokens_.closeBrackets(0);
        return true;
    }

    // A state's braces still count after an error, so that one mistake does not unsettle all the blocks around it.
    void skipTheRest() {
        while (!atEnd() && !(out_.kind == DeclarationKind::State && opensBlock())) {
            tokens_.take();
        }
    }

    ParsedDeclaration blankLines() {
        std::uint32_t end = 0;
        Token token = tokens_.peek();
        for (; token.endsLine() && end < source_.size(); token = tokenAt(source_, end)) {
            end = token.span.end;
        }
        out_.text = source_.substr(0, end);
        return {std::move(out_), token.span.end + kTokenLookahead};
    }

    // A damaged layout never keeps a model from running.
    void report(const SyntaxError& error) {
        out_.broken = true;
        out_.problems.push_back({inLayout_ ? Severity::Warning : Severity::Error, error.span,
                                 (inLayout_ ? "this line of the layout is ignored: " : "") + error.message});
    }

    bool starts(std::string_view word, DeclarationKind kind) {
        if (!tokens_.accept(word)) {
            return false;
        }
        out_.kind = kind;
        return true;
    }

    void declaration() {
        using Kind = DeclarationKind;
        const Token first = tokens_.peek();
        const Token second = tokens_.peekSecond();
        if (first.isName() && second.is(":")) {
            transition();
        } else if (starts("efsm", Kind::Header)) {
            out_.value = expressions_.expression();
        } else if (starts("machine", Kind::Title)) {
            out_.name = tokens_.name("the machine's name in quotes");
        } else if (starts("const", Kind::Constant) || starts("var", Kind::Variable)) {
            value();
        } else if (starts("enum", Kind::Enum)) {
            out_.name = tokens_.identifier("the enum's name");
            tokens_.expect("{", "before the members");
            tokens_.list("}", [&] { out_.members.push_back(tokens_.identifier("a member's name")); });
        } else if (starts("record", Kind::Record)) {
            out_.name = tokens_.identifier("the record's name");
            tokens_.expect("{", "before the fields");
            fields("}", "field");
        } else if (starts("fun", Kind::Function)) {
            function();
        } else if (starts("proc", Kind::Procedure)) {
            procedure();
        } else if (starts("input", Kind::Input) || starts("event", Kind::Input) || starts("output", Kind::Output)) {
            out_.isEvent = first.is("event");
            out_.name = tokens_.name(fmt::format("the {}'s name", first.text));
            if (tokens_.accept("(")) {
                fields(")", "parameter");
            }
            precondition();
        } else if (starts("otherwise", Kind::Otherwise)) {
            tokens_.expect("unspecified", "after 'otherwise'");
        } else if (starts("invariant", Kind::Invariant)) {
            invariant();
        } else if (starts("goal", Kind::Goal)) {
            goal();
        } else if (starts("state", Kind::State) || starts("region", Kind::State)) {
            out_.isRegion = first.is("region");
            state();
        } else if (starts("entry", Kind::StateAction) || starts("exit", Kind::StateAction)) {
            out_.isExit = first.is("exit");
            tokens_.expect("/", fmt::format("and an action after '{}'", first.text));
            action();
        } else if (!starts("}", Kind::BlockEnd) && !starts("layout", Kind::Layout)) {
            unreadable(first, second);
        }
    }

    [[noreturn]] void unreadable(const Token& first, const Token& second) {
        if (first.isName() && second.is("->")) {
            throw SyntaxError{first.span, "a transition starts with its name, as in 't1: Idle -> Paid on coin'"};
        }
        if (first.isName() && second.isName() && tokens_.peekThird().is("->")) {
            throw SyntaxError{second.span, "a transition's name is followed by ':', as in 't1: Idle -> Paid on coin'"};
        }
        std::string advice = didYouMean(first.text, {"efsm", "machine", "const", "enum", "record", "fun", "var",
                                                     "input", "output", "invariant", "state", "layout", "event",
                                                     "region", "entry", "exit", "goal", "otherwise", "proc"});
        tokens_.fail("a declaration", advice.empty() ? "; a comment starts with //" : advice);
    }

    void value() {
        const bool constant = out_.kind == DeclarationKind::Constant;
        out_.name = tokens_.identifier(constant ? "the constant's name" : "the variable's name");
        if (!constant || tokens_.peek().is(":")) {
            tokens_.expect(":", "and a type after the name");
            out_.type = expressions_.type();
        }
        if (tokens_.peek().is("in")) {
            throw SyntaxError{tokens_.peek().span, "only an input's parameter or a record's field has a domain"};
        }
        if (constant || tokens_.peek().is("=")) {
            tokens_.expect("=", "and a value");
            out_.value = expressions_.expression();
        }
    }

    void function() {
        out_.name = tokens_.identifier("the function's name");
        tokens_.expect("(", "after the function's name");
        fields(")", "parameter");
        if (tokens_.accept(":")) {
            out_.type = expressions_.type();
        }
        tokens_.expect("=", "before the function's value");
        out_.value = expressions_.expression();
    }

    void procedure() {
        out_.name = tokens_.identifier("the procedure's name");
        tokens_.expect("(", "after the procedure's name");
        fields(")", "parameter");
        if (!tokens_.peek().is("{")) {
            tokens_.fail("'{' and what the procedure does",
                         tokens_.peek().is(":") || tokens_.peek().is("=") ? "; only a 'fun' has a value" : "");
        }
        action();
    }

    void invariant() {
        out_.name = tokens_.name("the invariant's name");
        tokens_.expect(":", "after the name, as in 'invariant noOverdraft: balance >= 0'");
        out_.value = expressions_.expression();
        while (tag()) {
        }
    }

    void precondition() {
        const Span word = tokens_.peek().span;
        if (!tokens_.accept("requires")) {
            return;
        }
        if (out_.kind == DeclarationKind::Output || out_.isEvent) {
            throw SyntaxError{word, "only an input can require something, since only inputs are sent by tests"};
        }
        out_.value = expressions_.expression();
    }

    void goal() {
        out_.name = tokens_.name("the goal's name");
        tokens_.expect(":", "after the name, as in 'goal soldOut: stock == 0'");
        if (tokens_.peek().isName() && tokens_.peekSecond().is("then")) {
            do {
                out_.members.push_back(tokens_.name("a transition or a state"));
            } while (tokens_.accept("then"));
        } else {
            out_.value = expressions_.expression();
            if (tokens_.peek().is("then")) {
                throw SyntaxError{out_.value->span, "'then' joins the names of transitions or states, not conditions"};
            }
        }
        while (tag()) {
        }
    }

    DomainSyntax domain() {
        DomainSyntax domain{.span = tokens_.peek().span};
        const auto readValue = [&] { domain.values.push_back(expressions_.expression()); };
        if (tokens_.accept("{")) {
            tokens_.list("}", readValue);
        } else {
            domain.isRange = true;
            readValue();
            tokens_.expect("..", "between the lowest and the highest value");
            readValue();
        }
        domain.span.end = tokens_.end();
        return domain;
    }

    void fields(std::string_view close, std::string_view what) {
        tokens_.list(close, [&] {
            FieldSyntax field{.name = tokens_.identifier(fmt::format("a {}'s name", what))};
            tokens_.expect(":", "and a type after the name");
            field.type = expressions_.type();
            if (tokens_.accept("in")) {
                field.domain = domain();
            }
            field.span = {field.name.span.begin, tokens_.end()};
            out_.fields.push_back(std::move(field));
        });
    }

    bool tag() {
        if (tokens_.peek().kind != Token::Kind::Tag) {
            return false;
        }
        const Token token = tokens_.take();
        if (token.text.size() == 1) {
            throw SyntaxError{token.span, "a tag needs a name straight after the @"};
        }
        out_.tags.push_back({std::string(token.text.substr(1)), token.span});
        return true;
    }

    void state() {
        out_.name = tokens_.name(out_.isRegion ? "the region's name" : "the state's name");
        while (!atEnd() && !opensBlock()) {
            const Token word = tokens_.peek();
            if (out_.initial.empty() && tokens_.accept("initial")) {
                out_.initial = word.span;
            } else if (out_.final.empty() && tokens_.accept("final")) {
                out_.final = word.span;
            } else if (out_.choice.empty() && tokens_.accept("choice")) {
                out_.choice = word.span;
            } else if (!tag()) {
                const std::string advice = didYouMean(word.text, {"initial", "final", "choice"});
                tokens_.fail("'initial', 'final', 'choice', a tag, '{' or the end of the line",
                             advice.empty() && word.isName() ? "; a name with spaces goes in quotes" : advice);
            }
        }
    }

    // After a state that is called `within`, these come in place of a time.
    static bool startsLabel(const Token& token) { return token.is("on") || token.is("when") || isTimeWord(token); }

    // These words may also be the names of states, and are so where the label or nothing follows.
    bool acceptBeforeName(std::string_view word) {
        if (!tokens_.peek().is(word)) {
            return false;
        }
        const Token next = tokens_.peekSecond();
        return next.isName() && !next.is("on") && !next.is("after") &&
               !(next.is("within") && startsTime(tokens_.peekThird()) && !startsLabel(tokens_.peekThird())) &&
               !(next.is("when") && tokens_.peekThird().is("done")) && tokens_.accept(word);
    }

    void target() {
        TargetSyntax target{.span = tokens_.peek().span};
        if (tokens_.peek().is("deep") && tokens_.peekSecond().is("history")) {
            tokens_.take();
            tokens_.take();
            target.history = History::Deep;
        } else if (acceptBeforeName("history")) {
            target.history = History::Shallow;
        }
        target.state = tokens_.name("the state that the transition enters");
        out_.target = out_.targets.empty() ? target.state : out_.target;
        if (target.history != History::None && tokens_.accept("else")) {
            target.otherwise = tokens_.name("the state to enter while there is no history");
        }
        target.span.end = tokens_.end();
        out_.targets.push_back(std::move(target));
    }

    void ends() {
        out_.anySource = tokens_.peek().is("*");
        out_.source =
            out_.anySource ? Name{"*", tokens_.take().span} : tokens_.name("the state that the transition leaves");
        while (!out_.anySource && tokens_.accept(",")) {
            out_.moreSources.push_back(tokens_.name("another state after ','"));
        }
        const Token& next = tokens_.peek();
        out_.stays =
            next.is("on") || isTimeWord(next) || next.is("when") || next.is("[") || next.is("/") || next.is("weight");
        if (!out_.stays) {
            tokens_.expect("->", "between the two states");
            if (const Span word = tokens_.peek().span; acceptBeforeName("local")) {
                out_.local = word;
            }
            do {
                target();
            } while (tokens_.accept(","));
        }
        out_.ends = {out_.source.span.begin, tokens_.end()};
    }

    void guard() {
        if (tokens_.peek().is("else")) {
            out_.otherwise = true;
            out_.guardText = tokens_.take().span;
            tokens_.expect("]", "after 'else'");
        } else {
            out_.guard = expressions_.condition("]", "']' to close the guard");
            out_.guardText = out_.guard->span;
        }
    }

    void action() {
        const std::uint32_t begin = tokens_.peek().span.begin;
        expressions_.action(out_.action);
        out_.actionText = {begin, tokens_.end()};
    }

    void transition() {
        out_.kind = DeclarationKind::Transition;
        out_.name = tokens_.name("the transition's name");
        tokens_.take();
        ends();
        const bool labelled = !atEnd() && tokens_.peek().kind != Token::Kind::Tag;
        out_.label.begin = labelled ? tokens_.peek().span.begin : tokens_.end();
        if (tokens_.accept("on")) {
            out_.input = tokens_.name("an input's name after 'on'");
        } else if (isTimeWord(tokens_.peek())) {
            out_.isWithin = tokens_.take().is("within");
            out_.after = expressions_.duration(out_.isWithin ? "within" : "after");
        } else if (const Span word = tokens_.peek().span; tokens_.accept("when")) {
            tokens_.expect("done", "after 'when'; a condition goes in square brackets");
            out_.whenDone = {word.begin, tokens_.end()};
        }
        if (tokens_.accept("[")) {
            guard();
        }
        if (tokens_.accept("weight")) {
            out_.weight = expressions_.weight();
        }
        if (tokens_.accept("/")) {
            action();
        }
        out_.label.end = tokens_.end();
        while (tag()) {
        }
        if (!atEnd()) {
            afterLabel();
        }
    }

    [[noreturn]] void afterLabel() {
        if (!out_.tags.empty()) {
            tokens_.fail("another tag or the end of the line");
        }
        if (!out_.actionText.empty()) {
            tokens_.fail("';' or the end of the line",
                         tokens_.peek().is("weight") ? "; a weight goes before the '/'" : "");
        }
        if (out_.weight) {
            tokens_.fail("'/' and an action, or the end of the line",
                         tokens_.peek().is("[") ? "; the guard goes before the weight" : "");
        }
        if (!out_.guardText.empty()) {
            tokens_.fail("'/' and an action, or the end of the line",
                         out_.after && tokens_.peek().is(".") ? "; a time with an index goes in round brackets" : "");
        }
        if (out_.input ? isTimeWord(tokens_.peek()) : out_.after && tokens_.peek().is("on")) {
            throw SyntaxError{tokens_.peek().span, "a transition fires on an input or after a time, not both"};
        }
        if (out_.input || out_.after || !out_.whenDone.empty()) {
            tokens_.fail("a [guard], '/' and an action, or the end of the line",
                         tokens_.peek().is("(") ? "; parameters are declared with the input" : "");
        }
        tokens_.fail("'on' and an input, 'after' and a time, a [guard], or '/' and an action");
    }

    double coordinate() {
        constexpr double kFarthest = 1e7;
        const ExprSyntax number = expressions_.expression();
        const auto* whole = number.literal.as<std::int64_t>();
        const auto* real = number.literal.as<double>();
        const double value = whole != nullptr ? static_cast<double>(*whole) : real != nullptr ? *real : INFINITY;
        if (std::abs(value) > kFarthest) {
            throw SyntaxError{number.span, "a coordinate is a number between -10000000 and 10000000"};
        }
        return value;
    }

    Point point() {
        Point point;
        tokens_.expect("(", "before a point");
        point.x = coordinate();
        tokens_.expect(",", "between x and y");
        point.y = coordinate();
        tokens_.expect(")", "after a point");
        return point;
    }

    void layoutEntry() {
        if (starts("state", DeclarationKind::Place)) {
            out_.name = tokens_.name("a state's name");
            tokens_.expect("at", "and a point");
            out_.points.push_back(point());
            out_.collapsed = tokens_.accept("collapsed");
        } else if (starts("transition", DeclarationKind::Route)) {
            out_.name = tokens_.name("a transition's name");
            if (tokens_.accept("via")) {
                do {
                    out_.points.push_back(point());
                } while (tokens_.peek().is("("));
            }
            if (tokens_.accept("label")) {
                out_.labelAt = point();
            }
        } else {
            tokens_.fail("'state' or 'transition'", "; declarations belong above 'layout'");
        }
    }

    std::string_view source_;
    bool inLayout_;
    TokenStream tokens_{source_};
    ExpressionParser expressions_{tokens_};
    Declaration out_;
};

} // namespace

ParsedDeclaration parseDeclaration(std::string_view source, bool inLayout) {
    return DeclarationParser(source, inLayout).parse();
}

} // namespace pathfront::inline model
