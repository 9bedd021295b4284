#include "core/model/building.h"
#include "core/model/check/checker.h"
#include "core/model/choices.h"

// Checks `either` and `unordered`, which leave something to the system.

namespace pathfront::inline model {

namespace {

void putOutputsInGroup(std::vector<Statement>& statements, int group) {
    for (Statement& statement : statements) {
        statement.group = statement.kind == Statement::Kind::Emit ? group : 0;
        putOutputsInGroup(statement.then, group);
        putOutputsInGroup(statement.otherwise, group);
    }
}

} // namespace

// Each way but the last is an `if` on the choice, in the `else` of the one before.
void Checker::choosing(const StatementSyntax& syntax, Statement& statement) {
    std::vector<const StatementSyntax*> ways{&syntax};
    while (!ways.back()->otherwise.empty()) {
        ways.push_back(ways.back()->otherwise.data());
    }
    const int choice = addChoice(model_, static_cast<int>(ways.size()), statement.span);
    Statement* branch = &statement;
    for (int way = 0; way + 1 < std::ssize(ways); ++way) {
        if (way > 0) {
            branch = &branch->otherwise.emplace_back(Statement{.span = absolute(ways[way]->span)});
        }
        branch->kind = Statement::Kind::If;
        branch->form = Statement::Form::Either;
        branch->operands.push_back(choiceTest(model_, choice, way));
        branch->operands[0].span = branch->span;
        statements(ways[way]->then, branch->then);
    }
    statements(ways.back()->then, branch->otherwise);
}

void Checker::unordering(const StatementSyntax& syntax, Statement& statement) {
    statement.kind = Statement::Kind::If;
    statement.form = Statement::Form::Unordered;
    statement.operands.push_back(formulas::truth(true));
    statements(syntax.then, statement.then);
    putOutputsInGroup(statement.then, ++unorderedBlocks_);
}

} // namespace pathfront::inline model
