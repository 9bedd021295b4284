#include "core/model/building.h"
#include "core/model/check/checker.h"
#include "core/model/check/conversion.h"
#include "core/model/limits.h"
#include "core/model/maps.h"
#include "core/model/print/printer.h"
#include "core/model/traversal.h"

#include <QScopedValueRollback>
#include <fmt/format.h>

// `let`, `for`, `proc` and the quantifiers, in terms of the core language. A local name is a hidden variable, which is
// cleared where its block ends so that it never tells two configurations apart. A loop is written out once for each
// slot, and a procedure at each call. All copies of one text use the same variables, so they are alike, and a mutant
// can change them together. A quantifier's condition becomes a hidden function, which is called for each slot.

namespace pathfront::inline model {

namespace {

/// The names of quantifiers are parameters from this index on, until their conditions become functions.
constexpr int kFirstBound = 1 << 24;

Statement writtenOut(Statement::Form form, Span span, Expr condition = formulas::truth(true)) {
    return {
        .kind = Statement::Kind::If, .span = span, .operands = {std::move(condition)}, .generated = true, .form = form};
}

Statement binding(Expr local, Expr value, Span span) {
    return {.span = span, .operands = {std::move(local), std::move(value)}, .form = Statement::Form::Let};
}

/// Whether reading it takes no work, and gives the same after the statements.
bool staysAsItIs(const Expr& place, const std::vector<Statement>& statements) {
    if (place.kind == Expr::Kind::Field) {
        return staysAsItIs(place.operands[0], statements);
    }
    bool stays = place.operands.empty() && place.kind != Expr::Kind::Call;
    forEachStatement(statements, [&](const Statement& each) {
        stays = stays && !(place.kind == Expr::Kind::Variable && each.kind == Statement::Kind::Assign &&
                           each.operands[0].root().index == place.index);
    });
    return stays;
}

Expr sumOf(std::span<const Expr> terms) {
    if (terms.size() <= 1) {
        return terms.empty() ? formulas::intLiteral(0) : terms.front();
    }
    return formulas::binary(Operator::Add, sumOf(terms.first(terms.size() / 2)),
                            sumOf(terms.subspan(terms.size() / 2)));
}

/// Turns all that a function cannot read by itself into its parameters, after those that it has already.
void capture(Expr& expr, std::vector<Expr>& captured) {
    if (expr.kind != Expr::Kind::Parameter && expr.role != Expr::Role::Active) {
        std::ranges::for_each(expr.operands, [&](Expr& operand) { capture(operand, captured); });
        return;
    }
    const auto isSame = [&](const Expr& other) { return other.role == expr.role && other.index == expr.index; };
    const auto index = static_cast<int>(std::ranges::find_if(captured, isSame) - captured.begin());
    if (index == std::ssize(captured)) {
        captured.push_back(expr);
    }
    expr = {.kind = Expr::Kind::Parameter, .type = expr.type, .span = expr.span, .index = index};
}

} // namespace

const Checker::Local* Checker::localNamed(std::string_view name) const {
    const auto found = std::find_if(scope_.locals.rbegin(), scope_.locals.rend(),
                                    [&](const Local& each) { return each.name.text == name; });
    return found == scope_.locals.rend() ? nullptr : &*found;
}

Expr Checker::hiddenLocal(const std::string& key, std::string name, const TypeRef& type, Span span) {
    if (!hiddenLocals_.contains(key)) {
        const bool hadRoom = variableCells_ <= limits::kCells;
        variableCells_ += span.empty() ? 0 : type->cells;
        if (isUnknown(type) || (variableCells_ > limits::kCells && !span.empty())) {
            return faulty(
                span, hadRoom && !isUnknown(type)
                          ? fmt::format("with its local names, a model's variables may hold at most {} values in all",
                                        limits::kCells)
                          : "");
        }
        hiddenLocals_[key] = formulas::addHidden(model_, std::move(name), type).index;
        model_.variables.back().isLocal = true;
    }
    return formulas::variable(model_, hiddenLocals_[key]);
}

Expr Checker::localFor(const Name& name, const TypeRef& type) {
    return placed(hiddenLocal(std::to_string(absolute(name.span).begin), name.text, type, name.span), name.span);
}

void Checker::bind(const Name& name, Expr value, std::string_view fixed) {
    const auto isSame = [&](const Local& other) { return other.name.text == name.text; };
    if (name.text == "true" || name.text == "false" || name.text == "if" || name.text == "else" ||
        name.text == "emit") {
        report(name.span, fmt::format("'{}' is built into the language; choose another name", name.text));
    } else if (name.text != "_" && std::ranges::any_of(std::span(scope_.locals).subspan(scope_.blockStart), isSame)) {
        report(name.span, fmt::format("'{}' is declared twice here", name.text));
    }
    refer(name, *scope_.entry, name);

    // `_` takes a value that is not needed, and keeps its own meaning.
    scope_.locals.push_back({name.text == "_" ? Name() : name, std::move(value), fixed});
}

void Checker::clearLocals(std::size_t kept, std::vector<Statement>& checked) {
    for (; scope_.locals.size() > kept; scope_.locals.pop_back()) {
        nodes_ += 2;
        checked.push_back(formulas::clearing(scope_.locals.back().value));
    }
}

void Checker::let(const StatementSyntax& syntax, std::vector<Statement>& checked) {
    const Name& name = syntax.names[0];
    TypeRef type = syntax.type ? this->type(*syntax.type) : nullptr;
    std::optional<Expr> value;
    if (!syntax.operands.empty()) {
        const ExprSyntax& given = syntax.operands[0];
        const bool isEmpty = given.kind == ExprSyntax::Kind::Array && given.operands.empty();
        value = type ? expressionOf(given, type, fmt::format("the value for '{}'", name.text))
                : isEmpty
                    ? faulty(given.span, fmt::format("this needs a type, as in 'let {}: list<int, 8> = []'", name.text))
                    : expression(given);
        type = type ? type : value->type;
        account(*value, syntax.span);
    }
    const Expr local = localFor(name, type);
    bind(name, local, {});
    if (value) {
        checked.push_back(binding(local, *value, absolute(syntax.span)));
    }
    if (value && value->role == Expr::Role::Fresh) {
        const Expr issued = formulas::variable(model_, model_.tokensIssued.value());
        checked.push_back(
            formulas::assigning(issued, formulas::binary(Operator::Add, issued, formulas::intLiteral(1))));
    }
}

std::vector<Expr> Checker::Sequence::at(const Expr& held, int round) const {
    if (!collection) {
        return {formulas::intLiteral(low + round)};
    }
    const Expr item = slotOf(held, round);
    if (held.type->isMap) {
        std::vector<Expr> parts{formulas::fieldOf(item, kEntryKey), formulas::fieldOf(item, kEntryValue)};
        parts.resize(types.size());
        return parts;
    }
    return types.size() == 1 ? std::vector{item} : std::vector{formulas::intLiteral(round), item};
}

Checker::Sequence Checker::sequence(const std::vector<Name>& names, std::span<const ExprSyntax> syntax) {
    Sequence over{.types = std::vector(names.size(), basicType(Type::Kind::Unknown))};
    TypeRef whole = basicType(Type::Kind::Int);
    if (syntax.size() == 2) {
        const auto bound = [&](const ExprSyntax& written) -> std::optional<std::int64_t> {
            const std::optional<Value> value =
                constant(written, whole, "; run over the widest range, and test inside it");
            return value ? std::optional(*value->as<std::int64_t>()) : std::nullopt;
        };
        const auto low = bound(syntax[0]);
        const auto high = bound(syntax[1]);
        if (names.size() > 1) {
            report(names[1].span, "a range gives one number at a time, so it takes one name");
        } else if (low && high && *high >= *low &&
                   static_cast<std::uint64_t>(*high) - static_cast<std::uint64_t>(*low) >= limits::kCells) {
            report(syntax[1].span, fmt::format("a range may have at most {} numbers here", limits::kCells));
        } else if (low && high) {
            over = {.low = *low, .size = *high < *low ? 0 : static_cast<int>(*high - *low) + 1, .types = {whole}};
        }
        return over;
    }
    Expr all;
    const ExprSyntax& written = syntax[0];
    const std::string& name = written.name.text;
    if (written.kind == ExprSyntax::Kind::Name && types_.contains(name) &&
        types_.at(name).kind() == DeclarationKind::Enum && !values_.contains(name) && localNamed(name) == nullptr &&
        !(scope_.parameters != nullptr && indexOf(*scope_.parameters, name))) {
        const TypeRef members = type({.name = written.name});
        Value::List values;
        std::ranges::for_each(members->members, [&](const std::string& member) { values.push_back({member}); });
        all = {.type = isUnknown(members) ? members : arrayType(members, static_cast<int>(values.size())),
               .value = {values}};
    } else {
        all = expression(written);
    }
    if (!itemType(*all.type)) {
        faulty(written.span,
               isUnknown(all.type)
                   ? ""
                   : "after 'in' comes a list, an array, a map, a range or an enum, not " + withArticle(*all.type));
        return over;
    }
    over.size = slotCount(*all.type);
    over.types = all.type->isMap     ? std::vector{keyTypeOf(*all.type), valueTypeOf(*all.type)}
                 : names.size() == 1 ? std::vector{itemType(*all.type)}
                                     : std::vector{whole, itemType(*all.type)};
    over.types.resize(names.size());
    over.collection = std::move(all);
    return over;
}

// With what is still to be written out. Once this is false it stays so, which ends every loop and call around it.
bool Checker::mayWriteOut(std::int64_t nodes, std::int64_t statements, Span span) {
    if (nodes_ > limits::kExpandedNodes) {
        return false;
    }
    const bool hasRoom = nodes_ + nodes <= limits::kExpandedNodes;
    if (hasRoom && writtenOut_ + statements <= limits::kRepeatedNodes) {
        return true;
    }
    report(span, hasRoom
                     ? fmt::format("written out, the model's loops and procedures have more than {} statements",
                                   limits::kRepeatedNodes)
                     : fmt::format("with its loops and procedures written out, the model has more than {} operations",
                                   limits::kExpandedNodes));
    nodes_ = limits::kExpandedNodes + 1;
    return false;
}

void Checker::loop(const StatementSyntax& syntax, Statement& statement) {
    const Span header{syntax.span.begin, syntax.operands.back().span.end};
    const Sequence over = sequence(syntax.names, syntax.operands);
    statement = writtenOut(Statement::Form::Loop, absolute(syntax.span));
    statement.spelling = "for " + textOf({syntax.names[0].span.begin, header.end});

    const QScopedValueRollback inside(writingOut_, writingOut_ + 1);
    const QScopedValueRollback blockStart(scope_.blockStart, scope_.locals.size());
    const QScopedValueRollback isCopy(isCopy_);
    std::vector<Expr> names;
    for (std::size_t i = 0; i < syntax.names.size(); ++i) {
        names.push_back(localFor(syntax.names[i], over.types[i]));
        bind(syntax.names[i], names.back(), "the loop's copy; change the collection itself");
    }

    // The text is checked even if there is no round.
    const auto [nodesBefore, statementsBefore, errorsBefore] = std::tuple(nodes_, writtenOut_, errors_);
    std::vector<Statement> body;
    statements(syntax.then, body);
    isCopy_ = true;
    constexpr int kNodesOfARound = 16;
    const std::int64_t rounds = over.size;
    const bool isSound =
        errors_ == errorsBefore && mayWriteOut((nodes_ - nodesBefore) * (rounds - 1) + kNodesOfARound * rounds,
                                               (writtenOut_ - statementsBefore) * (rounds - 1) + rounds, header);

    Expr held = over.collection.value_or(Expr());
    const bool needsSnapshot = over.collection && !staysAsItIs(held, body);
    if (needsSnapshot) {
        // Loops that are not inside one another share it, since each cell makes every configuration larger.
        const Expr snapshot =
            hiddenLocal(fmt::format("{} {}", held.type->name, writingOut_), "snapshot", held.type, header);
        account(held, header);
        statement.then.push_back(binding(snapshot, std::exchange(held, snapshot), absolute(header)));
    }
    for (int round = 0; isSound && round < over.size && (!over.collection || !isUnknown(held.type)); ++round) {
        if (round > 0) {
            statements(syntax.then, body);
        }
        Statement& each = statement.then.emplace_back(writtenOut(
            Statement::Form::Round, statement.span, over.collection ? isFilled(held, round) : formulas::truth(true)));
        std::vector<Expr> values = over.at(held, round);
        for (std::size_t i = 0; i < names.size(); ++i) {
            each.then.push_back(formulas::assigning(names[i], std::move(values[i])));
        }
        formulas::append(each.then, std::exchange(body, {}));
        nodes_ =
            std::min<std::int64_t>(nodes_ + kNodesOfARound, std::max<std::int64_t>(nodes_, limits::kExpandedNodes));
        ++writtenOut_;
    }
    if (needsSnapshot) {
        statement.then.push_back(formulas::clearing(held));
    }
    clearLocals(scope_.blockStart, statement.then);
}

// Its symbol is Started while its body is checked, which is how recursion shows.
Statement Checker::procedureBody(Symbol& procedure, std::vector<Expr>& parameters) {
    const Entry& entry = *procedure.entry;
    Scope outer = scope_;
    scope_.entry = &entry;
    scope_.parameters = nullptr;
    scope_.parametersUnknown = false;
    scope_.locals.clear();
    scope_.blockStart = 0;
    const QScopedValueRollback inside(writingOut_, writingOut_ + 1);
    const QScopedValueRollback progress(procedure.progress, Symbol::Progress::Started);
    const Function& declared = declaredProcedures_[procedure.index];
    const auto [function, isFirst] =
        calledProcedures_.emplace(procedure.index, static_cast<int>(model_.functions.size()));
    if (isFirst) {
        Function& named =
            model_.functions.emplace_back(Function{declared, {}, placed(formulas::truth(true), entry->code)});
        named.hidden = true;
        named.body.role = Expr::Role::Spelled;
    }
    const QScopedValueRollback isCopy(isCopy_, !isFirst);
    const std::int64_t errorsBefore = errors_;
    for (std::size_t i = 0; i < declared.parameters.size(); ++i) {
        parameters.push_back(localFor(entry->fields[i].name, declared.parameters[i].type));
        scope_.locals.push_back({entry->fields[i].name, parameters.back(), "a parameter"});
    }
    Statement body = writtenOut(Statement::Form::Round, declared.span);
    body.spelling = declared.name;
    body.output = function->second;
    statements(entry->action, body.then);
    procedure.usable = procedure.usable && errors_ == errorsBefore;
    scope_ = std::move(outer);
    return body;
}

void Checker::procedureCall(const ExprSyntax& call, Statement& statement) {
    const Name& name = call.name;
    std::string spelling = std::move(statement.spelling);
    statement = writtenOut(Statement::Form::Call, statement.span);
    statement.spelling = std::move(spelling);
    Symbol* procedure = find(procedures_, name);
    if (procedure == nullptr) {
        const std::string advice =
            outputs_.contains(name.text) ? "" : suggest(name.text, procedures_, {"push", "pop", "remove"});
        report(name.span,
               functions_.contains(name.text)
                   ? fmt::format("'{}' is a function, so it only gives a value; what acts is a 'proc'", name.text)
                   : fmt::format("unknown procedure '{}'{}", name.text,
                                 advice.empty() ? "; to send an output, write 'emit' before it" : advice));
        return;
    }
    std::vector<Expr> values;
    const bool matches = arguments(name, call.operands, declaredProcedures_[procedure->index].parameters, values);
    if (procedure->progress == Symbol::Progress::Started) {
        report(name.span, fmt::format("'{}' would call itself, which a procedure may not do", name.text));
        return;
    }
    if (blockDepth_ >= limits::kNesting) {
        report(name.span,
               fmt::format("with its calls written out, this is nested more than {} deep", limits::kNesting));
        return;
    }
    if (!procedure->usable) {
        ++errors_; // it has been told of, but what follows from it should not be
        return;
    }
    if (!matches || !mayWriteOut(0, 1, call.span)) {
        return;
    }
    std::vector<Expr> parameters;
    Statement body = procedureBody(*procedure, parameters);
    for (std::size_t i = 0; i < values.size(); ++i) {
        account(values[i], call.span);
        statement.then.push_back(binding(parameters[i], std::move(values[i]), absolute(call.operands[i].span)));
    }
    statement.then.push_back(std::move(body));
    std::ranges::transform(parameters, std::back_inserter(statement.then), formulas::clearing);
}

void Checker::checkUncalledProcedures() {
    for (const Function& declared : declaredProcedures_) {
        Symbol& procedure = procedures_.at(declared.name);
        if (!calledProcedures_.contains(procedure.index)) {
            scope_ = {procedure.entry};
            std::vector<Expr> parameters;
            procedureBody(procedure, parameters);
            if (errors_ == 0) {
                report((*procedure.entry)->name.span, fmt::format("the procedure '{}' is never called", declared.name),
                       Severity::Warning);
            }
        }
    }
}

// The function takes the bound names, and then what the condition reads from around it, which goes to `captured`.
int Checker::quantifiedCondition(const ExprSyntax& syntax, const Sequence& over, std::vector<Expr>& captured) {
    const QScopedValueRollback blockStart(scope_.blockStart, scope_.locals.size());
    for (std::size_t i = 0; i < syntax.fields.size(); ++i) {
        captured.push_back({.kind = Expr::Kind::Parameter,
                            .type = over.types[i],
                            .index = kFirstBound + static_cast<int>(scope_.locals.size())});
        bind(syntax.fields[i], captured.back(), "not one");
    }
    // Only what the system does has mutants and branches, so a rule for tests leaves its condition without an owner.
    const Entry& owner = *scope_.entry;
    const bool acts = owner->kind == DeclarationKind::Transition || owner->kind == DeclarationKind::StateAction ||
                      owner->kind == DeclarationKind::Function || owner->kind == DeclarationKind::Procedure;
    Function condition{{.name = owner->name ? printName(owner->name.text) : "",
                        .id = acts ? owner.id : 0,
                        .span = absolute(syntax.span),
                        .hidden = true}};
    if (const int state = owner.parent == 0 ? kNoState : stateOfBlock_.at(owner.parent);
        !owner->name && state != kNoState) {
        condition.name = "state " + printName(model_.states[state].name);
    }
    condition.body = expressionOf(syntax.operands.back(), basicType(Type::Kind::Bool), "a condition");
    capture(condition.body, captured);
    int cells = 0;
    for (const Expr& each : captured) {
        std::string name = each.role == Expr::Role::Active ? *each.value.as<std::string>()
                           : each.index >= kFirstBound     ? scope_.locals[each.index - kFirstBound].name.text
                                                           : (*scope_.parameters)[each.index].name;
        condition.parameters.push_back({name.empty() ? "_" : std::move(name), each.type, {}, cells});
        cells += each.type->cells;
    }
    scope_.locals.resize(scope_.blockStart);
    captured.erase(captured.begin(), captured.begin() + std::ssize(syntax.fields));
    if (isUnknown(over.types[0]) || measure(condition.body).faulty) {
        return -1;
    }
    const auto [found, isNew] = quantified_.emplace(condition.span.begin, static_cast<int>(model_.functions.size()));
    if (isNew) {
        model_.functions.push_back(std::move(condition));
    }
    return found->second;
}

Expr Checker::quantifier(const ExprSyntax& syntax) {
    const Sequence over = sequence(syntax.fields, std::span(syntax.operands).first(syntax.operands.size() - 1));
    const std::size_t known = quantified_.size();
    Expr call{.kind = Expr::Kind::Call,
              .span = absolute(syntax.span),
              .value = {textOf(syntax.span)},
              .role = Expr::Role::Spelled};
    const int condition = quantifiedCondition(syntax, over, call.operands);
    if (condition < 0 || !mayWriteOut(measure(model_.functions[condition].body).nodes * over.size, 0, syntax.span)) {
        return faulty(syntax.span);
    }
    if (over.collection) {
        call.operands.push_back(*over.collection);
    }

    // The function for the whole follows that for its condition.
    call.index = condition + 1;
    if (quantified_.size() > known) {
        Function whole{{.name = syntax.name.text, .hidden = true}};
        std::vector<Expr> parameters;
        int cells = 0;
        for (const Expr& operand : call.operands) {
            const auto index = static_cast<int>(parameters.size());
            whole.parameters.push_back({fmt::format("a{}", index), operand.type, {}, cells});
            parameters.push_back({.kind = Expr::Kind::Parameter, .type = operand.type, .index = index});
            cells += operand.type->cells;
        }
        const Expr held = over.collection ? parameters.back() : Expr();
        parameters.resize(parameters.size() - (over.collection ? 1 : 0));
        const bool isAll = whole.name == "all";
        std::vector<Expr> cases;
        for (int round = 0; round < over.size; ++round) {
            Expr holds{.kind = Expr::Kind::Call,
                       .type = basicType(Type::Kind::Bool),
                       .index = condition,
                       .operands = over.at(held, round)};
            holds.operands.insert(holds.operands.end(), parameters.begin(), parameters.end());
            if (over.collection && held.type->isList()) {
                holds = formulas::binary(isAll ? Operator::Or : Operator::And,
                                         formulas::hasTruthValue(!isAll, isFilled(held, round)), std::move(holds));
            }
            cases.push_back(
                whole.name != "count"
                    ? std::move(holds)
                    : formulas::compound(Expr::Kind::Conditional, basicType(Type::Kind::Int),
                                         {std::move(holds), formulas::intLiteral(1), formulas::intLiteral(0)}));
        }
        whole.body = isAll ? formulas::allOf(cases) : whole.name == "any" ? formulas::anyOf(cases) : sumOf(cases);
        model_.functions.push_back(std::move(whole));
    }
    call.type = model_.functions[call.index].body.type;
    return call;
}

} // namespace pathfront::inline model
