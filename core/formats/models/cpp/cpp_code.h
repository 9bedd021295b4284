#pragma once

#include "core/formats/models/cpp/cpp_names.h"

#include <functional>

namespace pathfront::inline formats::executable {

/// Writes expressions and statements as C++ that faults as the executor does.
class CppCode {
public:
    CppCode(const Model& model, const CppNames& names);

    /// For the body of an input's method or of a function.
    void setParameters(std::vector<std::string> parameters) { parameters_ = std::move(parameters); }

    /// Code that may fault then first passes the words for its place to `blame()`. An empty function turns that off.
    void setBlame(std::function<std::string(Span)> words) { blame_ = std::move(words); }

    std::string expression(const Expr& expr) const;
    /// In brackets if an operator could pull it apart.
    std::string operand(const Expr& expr) const;
    std::string statements(const std::vector<Statement>& statements, const std::string& indent) const;

private:
    using Faults = unsigned; ///< a bit for each FaultKind
    using Texts = std::vector<std::string>;

    Faults faultsOf(const Expr& expr) const;
    bool orderMatters(const std::vector<Expr>& operands) const;
    std::string operation(const Expr& expr, const Texts& operands) const;
    std::string outputValue(const Expr& expr) const;
    std::string statement(const Statement& statement, const std::string& indent) const;

    const Model& model_;
    const CppNames& names_;
    std::vector<std::string> parameters_;
    std::function<std::string(Span)> blame_;
    mutable bool isBlamed_ = false; ///< within an expression that has said where it is
    mutable std::map<const Expr*, Faults> faults_;
};

} // namespace pathfront::inline formats::executable
