#pragma once

#include "core/formats/script/flat_program.h"

namespace pathfront::inline formats::importing {

/// `!a` for `a`, `a` for `!a`, and `!(a < b)` for `a < b`.
std::string negationOf(const std::string& condition);

/// Writes expressions in our language. Whatever the tester must give becomes a parameter of the present move.
class ExpressionWriter {
public:
    explicit ExpressionWriter(FlatProgram& program) : program_(program) {}

    void startMove(FlatTransition& move) { move_ = &move; }

    /// Of an expression whose shape is known.
    std::string value(const ScriptExpr& code) { return written(code).text; }

    /// Of any expression, as conditions that must all hold.
    std::vector<std::string> conjuncts(const ScriptExpr& code);

    std::string condition(const ScriptExpr& code) { return truthOf(code).text; }

    /// How often the tester has been left to decide a condition.
    int untranslated() const { return untranslated_; }

    /// Once for each message.
    void remark(int line, std::string message);

private:
    enum class Level { Choice, Or, And, BitOr, BitXor, BitAnd, Equality, Order, Shift, Sum, Product, Prefix, Atom };

    struct Written {
        std::string text;
        Level level = Level::Atom;

        std::string within(Level outer) const { return level < outer ? "(" + text + ")" : text; }
    };

    static Level levelOf(Operator op);
    static Written negated(const Written& condition);
    static Written joined(const Written& left, Operator op, const Written& right);

    Written written(const ScriptExpr& code);
    Written name(const ScriptExpr& code);
    Written binary(const ScriptExpr& code);
    Written call(const ScriptExpr& code);
    std::string list(const ScriptExpr& code);
    Written oneOf(const ScriptExpr& code);
    Written truthOf(const ScriptExpr& code);
    bool isProse(const ScriptExpr& code) const;
    Written leftToTester(const ScriptExpr& code);
    Written conditionCalled(const std::string& text);

    FlatProgram& program_;
    FlatTransition* move_ = nullptr;
    int untranslated_ = 0;
    std::map<std::string, int> conditions_; ///< slots, by their text without spaces
    std::set<std::string> remarked_;
};

} // namespace pathfront::inline formats::importing
