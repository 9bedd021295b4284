#include "core/model/check/checker.h"

#include "core/model/building.h"
#include "core/model/check/conversion.h"
#include "core/model/check/token_flow.h"
#include "core/model/maps.h"
#include "core/model/syntax/lexer.h"
#include "core/model/traversal.h"

#include <QScopedValueRollback>
#include <fmt/format.h>

namespace pathfront::inline model {

void Checker::action(const std::vector<StatementSyntax>& syntax, std::vector<Statement>& checked) {
    const std::int64_t errorsBefore = errors_;
    statements(syntax, checked);
    if (errors_ > errorsBefore || (*scope_.entry)->broken) {
        return;
    }
    for (const Span span : tokensNotEmitted(model_, checked)) {
        result_.problems.push_back({Severity::Error,
                                    span,
                                    "only the system knows a new token, so this action must emit it, on every way "
                                    "through it and before it is overwritten",
                                    {},
                                    syntax_.entryAt(span.begin)->id});
    }
}

// On one line, for the names of mutants and for explanations.
std::string Checker::textOf(Span span) const {
    const std::string_view text = (*scope_.entry)->slice(span);
    std::string line;
    std::uint32_t end = 0;
    for (Token token = tokenAt(text, 0); token.kind != Token::Kind::End; token = tokenAt(text, token.span.end)) {
        if (token.kind != Token::Kind::Newline) {
            line.append(token.span.begin > end ? " " : "").append(token.text);
            end = token.span.end;
        }
    }
    return line;
}

void Checker::statements(const std::vector<StatementSyntax>& syntax, std::vector<Statement>& checked) {
    const QScopedValueRollback depth(blockDepth_, blockDepth_ + 1);
    const QScopedValueRollback blockStart(scope_.blockStart, scope_.locals.size());
    for (const StatementSyntax& written : syntax) {
        writtenOut_ += writingOut_ > 0 ? 1 : 0;
        Statement statement{.span = absolute(written.span)};
        const bool pops = written.kind == StatementSyntax::Kind::Assign && !written.op && isPop(written.operands[1]);
        switch (pops ? StatementSyntax::Kind::Call : written.kind) {
        case StatementSyntax::Kind::Call:
            statement.spelling = textOf(written.span);
            if (const std::string& name = written.operands.back().name.text;
                name == "push" || name == "pop" || name == "remove") {
                listStatement(written.operands.back(), pops ? written.operands.data() : nullptr, statement);
            } else {
                procedureCall(written.operands.back(), statement);
            }
            break;
        case StatementSyntax::Kind::For: loop(written, statement); break;
        case StatementSyntax::Kind::Let: let(written, checked); continue;
        case StatementSyntax::Kind::Assign: assignment(written, statement); break;
        case StatementSyntax::Kind::Emit: emission(written, statement); break;
        case StatementSyntax::Kind::Raise: raising(written, statement); break;
        case StatementSyntax::Kind::Either: choosing(written, statement); break;
        case StatementSyntax::Kind::Unordered: unordering(written, statement); break;
        case StatementSyntax::Kind::If:
            statement.kind = Statement::Kind::If;
            statement.operands.push_back(expressionOf(written.operands[0], basicType(Type::Kind::Bool), "a condition"));
            statements(written.then, statement.then);
            statements(written.otherwise, statement.otherwise);
            break;
        }
        for (const Expr& operand : statement.operands) {
            account(operand, written.span);
        }
        checked.push_back(std::move(statement));
        storeFreshTokens(checked);
    }
    clearLocals(scope_.blockStart, checked);
}

Expr Checker::place(const ExprSyntax& syntax) {
    Expr place = expression(syntax);
    const ExprSyntax* whole = &syntax;
    while (whole->kind == ExprSyntax::Kind::Index || whole->kind == ExprSyntax::Kind::Field) {
        whole = whole->operands.data();
    }
    if (const Local* local = whole->kind == ExprSyntax::Kind::Name ? localNamed(whole->name.text) : nullptr;
        local != nullptr && !local->fixed.empty()) {
        return faulty(syntax.span,
                      fmt::format("only a variable can be changed, and '{}' is {}", whole->name.text, local->fixed));
    }
    if (const Expr::Kind root = place.root().kind; root != Expr::Kind::Variable && !isUnknown(place.type)) {
        return faulty(syntax.span,
                      fmt::format("only a variable can be changed, and '{}' is {}", (*scope_.entry)->slice(syntax.span),
                                  root == Expr::Kind::Constant    ? "a constant"
                                  : root == Expr::Kind::Parameter ? "a parameter"
                                                                  : "not one"));
    }
    if (place.kind == Expr::Kind::Variable && place.index == model_.now) {
        return faulty(syntax.span, "'now' is the time since the test began, which only a wait changes");
    }
    if (place.kind == Expr::Kind::Field && place.operands[0].type->isList()) {
        return faulty(syntax.span, "a list's length changes only by 'push', 'pop' and 'remove'");
    }
    return place;
}

void Checker::assignment(const StatementSyntax& syntax, Statement& statement) {
    const std::string_view placeText = (*scope_.entry)->slice(syntax.operands[0].span);
    Expr place = this->place(syntax.operands[0]);
    Expr value;
    if (syntax.op) {
        value = binary(*syntax.op, place, expression(syntax.operands[1]), syntax.span);
        if (!convert(value, place.type)) {
            value = faulty(syntax.span, fmt::format("'{}' is {} and cannot hold {}", placeText,
                                                    withArticle(*place.type), withArticle(*value.type)));
        }
    } else {
        value = expressionOf(syntax.operands[1], place.type, fmt::format("the value for '{}'", placeText));
    }
    if (!syntax.op && isLookup(place)) {
        statement = store(place, std::move(value), syntax.span, textOf(syntax.span));
        return;
    }
    statement.operands.reserve(2);
    statement.operands.push_back(std::move(place));
    statement.operands.push_back(std::move(value));
}

void Checker::emission(const StatementSyntax& syntax, Statement& statement) {
    const QScopedValueRollback inOutput(scope_.inOutput, true);
    statement.kind = Statement::Kind::Emit;
    const auto event = inputs_.find(syntax.output.text);
    const bool isEvent =
        event != inputs_.end() && (*event->second.entry)->isEvent && !outputs_.contains(syntax.output.text);
    if (isEvent) {
        report(syntax.output.span,
               fmt::format("'{}' is an event; write 'raise' in place of 'emit'", syntax.output.text));
    }
    const Symbol* output = isEvent ? nullptr : require(outputs_, syntax.output, "output");
    if (output != nullptr && output->usable) {
        statement.output = output->index;
        arguments(syntax.output, syntax.operands, model_.outputs[output->index].parameters, statement.operands);
        return;
    }
    statement.output = -1;
    for (const ExprSyntax& argument : syntax.operands) {
        statement.operands.push_back(expression(argument, basicType(Type::Kind::Unknown)));
    }
}

void Checker::raising(const StatementSyntax& syntax, Statement& statement) {
    statement.kind = Statement::Kind::Raise;
    statement.output = -1;
    const Symbol* event = require(inputs_, syntax.output, "event");
    if (event != nullptr && !(*event->entry)->isEvent) {
        report(syntax.output.span,
               fmt::format("only a test sends the input '{}'; what the machine raises is declared with 'event'",
                           syntax.output.text));
    } else if (event != nullptr && event->usable) {
        statement.output = event->index;
        arguments(syntax.output, syntax.operands, model_.inputs[event->index].parameters, statement.operands);
    }
}

// The tokens of one output are numbered on from the count of those before, and stored after it.
Expr Checker::freshToken(const ExprSyntax& syntax) {
    if (!scope_.inOutput) {
        return faulty(
            syntax.span,
            "only an output makes a token, as in 'emit welcome(new ticket)', or 'let id = new token' before one");
    }
    if (const ExprSyntax& name = syntax.operands[0]; name.kind == ExprSyntax::Kind::Name && name.name.text == "token" &&
                                                     !values_.contains("token") && localNamed("token") == nullptr) {
        Expr token = nextToken(syntax.span, "token");
        freshTokens_.emplace_back(); // it is counted, but not stored
        return token;
    }
    const QScopedValueRollback inOutput(scope_.inOutput, false);
    Expr holder = place(syntax.operands[0]);
    const std::string_view text = (*scope_.entry)->slice(syntax.operands[0].span);
    if (!holder.type->isToken()) {
        return faulty(syntax.span, isUnknown(holder.type) ? ""
                                                          : fmt::format("'new' needs a token variable, and '{}' is {}",
                                                                        text, withArticle(*holder.type)));
    }
    Expr token = nextToken(syntax.span, std::string(text));
    freshTokens_.push_back(formulas::assigning(std::move(holder), token));
    return token;
}

Expr Checker::nextToken(Span span, std::string text) {
    if (!model_.tokensIssued) {
        model_.tokensIssued = formulas::addHidden(model_, "tokens issued").index;
    }
    Expr token = formulas::binary(Operator::Add, formulas::variable(model_, model_.tokensIssued.value()),
                                  formulas::intLiteral(std::ssize(freshTokens_) + 1));
    token.type = tokenType();
    token.span = absolute(span);
    token.role = Expr::Role::Fresh;
    token.value = {std::move(text)};
    return token;
}

void Checker::storeFreshTokens(std::vector<Statement>& checked) {
    if (freshTokens_.empty() || !model_.tokensIssued) {
        return;
    }
    const Expr issued = formulas::variable(model_, *model_.tokensIssued);
    const Expr total = formulas::binary(Operator::Add, issued, formulas::intLiteral(std::ssize(freshTokens_)));
    const std::vector<Expr> arguments = checked.back().operands;
    const auto placeOf = [&](const Expr& expr) {
        return Span{expr.span.begin - scope_.entry->offset, expr.span.end - scope_.entry->offset};
    };
    const auto textOf = [&](const Expr& expr) { return (*scope_.entry)->slice(placeOf(expr)); };
    for (Statement& store : freshTokens_) {
        if (store.operands.empty()) {
            continue;
        }
        const Expr& holder = store.operands[0];
        for (const Expr& argument : arguments) {
            forEachNode(argument, [&](const Expr& read) {
                if (read.type->isToken() && read.span.begin > holder.span.begin && textOf(read) == textOf(holder)) {
                    report(placeOf(read), "this token is made by the same output; send it again in a later one");
                }
            });
        }
        if (isLookup(holder)) {
            store =
                this->store(holder, store.operands[1], placeOf(holder), fmt::format("{} = new token", textOf(holder)));
        }
        checked.push_back(std::move(store));
    }
    checked.push_back(formulas::assigning(issued, total));
    freshTokens_.clear();
}

} // namespace pathfront::inline model
