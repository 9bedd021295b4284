#pragma once

#include "core/model/syntax/token_stream.h"

#include <QScopedValueRollback>

namespace pathfront::inline model {

/// Reads expressions and statements. Throws SyntaxError, except that a block notes an error and reads on.
class ExpressionParser {
public:
    explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

    ExprSyntax expression();
    /// An expression and the bracket that closes it.
    ExprSyntax condition(std::string_view close, std::string_view expected);
    TypeSyntax type(int depth = 0);
    /// What follows the word `after` or `within`.
    ExprSyntax duration(std::string_view word);
    /// What follows `weight`.
    ExprSyntax weight();
    /// What follows a transition's slash: a block, or statements parted by semicolons.
    void action(std::vector<StatementSyntax>& statements);

    const std::vector<SyntaxError>& skippedErrors() const { return skipped_; }

    bool readsTokens = false; ///< `#1`, which a person may type but a model may not hold

private:
    /// Counts one more level of nesting for as long as the result lives.
    QScopedValueRollback<int> nest();
    ExprSyntax binary(int lowestPrecedence);
    /// An expression that stops at `>`.
    ExprSyntax sum();
    ExprSyntax durationTerms(int lowestPrecedence);
    ExprSyntax durationFactor();
    ExprSyntax membership(ExprSyntax value);
    void call(ExprSyntax& node);
    void quantifier(ExprSyntax& node);
    void arrayOrMap(ExprSyntax& node);
    ExprSyntax unary();
    ExprSyntax postfix();
    ExprSyntax primary();
    ExprSyntax number(std::uint32_t begin, bool negative);
    ExprSyntax record(ExprSyntax node);
    ExprSyntax finished(ExprSyntax node);

    void block(std::vector<StatementSyntax>& statements);
    StatementSyntax statement();
    void assignment(StatementSyntax& statement);
    void conditional(StatementSyntax& statement);
    void loop(StatementSyntax& statement);
    void local(StatementSyntax& statement);
    void ways(StatementSyntax& statement);

    TokenStream& tokens_;
    std::vector<SyntaxError> skipped_;
    int nesting_ = 0;
    int loopDepth_ = -1; ///< in so many brackets, a `{` after a name opens a loop's block and not a record
};

} // namespace pathfront::inline model
