#pragma once

#include "core/model/model.h"

#include <utility>

namespace pathfront::inline formats::writers {

enum class CodeDialect { Own, JavaScript, CSharp };

/// What another format calls a model's things, by their index.
struct CodeNames {
    std::vector<std::string> constants;
    std::vector<std::string> variables;
    std::vector<std::string> outputs;
    std::vector<std::vector<std::string>> parameters; ///< of each input
    // Only a statechart needs these two.
    std::vector<std::string> states;
    std::vector<std::string> events; ///< by input
};

/// Prints guards and actions so that they need no declarations of functions or enums: calls are written out, and an
/// enum's member is a string. Throws InputError once that has made more code than a model may hold.
class CodePrinter {
public:
    CodePrinter(const Model& model, CodeDialect dialect, CodeNames names)
        : model_(model), dialect_(dialect), names_(std::move(names)) {}

    const CodeNames& names() const { return names_; }

    /// Whether anything printed since the last time of asking needed a cast or the dialect's library.
    bool usedLibrary() { return std::exchange(usedLibrary_, false); }

    std::string expression(const Expr& expr, int input);
    /// The same, for a value that is kept: JavaScript would share an array or a record where the model copies it.
    std::string copy(const Expr& expr, int input);
    std::string literal(const Value& value, const Type& type) const;
    /// The name and the first value of each constant, and then of each variable.
    std::vector<std::pair<std::string, std::string>> firstValues() const;
    /// Without a closing semicolon.
    std::string statement(const Statement& statement, int input);
    std::string block(const std::vector<Statement>& statements, int input);

private:
    /// The call whose body is being written out.
    struct Frame {
        const Expr& call;
        const Frame* outer;
    };

    Expr rewritten(const Expr& expr, const Frame* frame);
    Expr operation(Expr expr);
    Expr builtIn(const Expr& expr);
    Expr member(const Expr& owner, const std::string& name);
    Expr verbatim(std::string text);
    Expr call(std::string_view name, const std::vector<Expr>& arguments);
    std::string print(const Expr& rewritten) const;

    const Model& model_;
    CodeDialect dialect_;
    CodeNames names_;
    int input_ = kNoInput;
    std::vector<Field> pieces_;
    int nodes_ = 0;
    bool usedLibrary_ = false;
};

} // namespace pathfront::inline formats::writers
