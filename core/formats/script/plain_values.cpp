#include "core/formats/script/flat_program.h"

#include <algorithm>

namespace pathfront::inline formats::importing {
namespace {

bool isNull(const ScriptExpr& code) {
    return code.kind == ScriptExpr::Kind::Text && code.name == "null";
}

// The name in `x == null`, `x = null` or JEXL's `empty(x)`.
const ScriptExpr* nameMeetingNull(const ScriptExpr& code) {
    const bool meets = code.comparesForEquality() || code.kind == ScriptExpr::Kind::Assign
                           ? isNull(code.parts[1])
                           : code.kind == ScriptExpr::Kind::Call && code.name == "empty" && code.parts.size() == 1;
    return meets && code.parts[0].kind == ScriptExpr::Kind::Name ? code.parts.data() : nullptr;
}

class PlainValues {
public:
    explicit PlainValues(FlatProgram& program) : program_(program) {
        std::set<std::string> assigned;
        forAllCode(program, [&](const ScriptExpr& code) {
            if (code.kind == ScriptExpr::Kind::Name) {
                names_.insert(code.name);
            } else if (code.kind == ScriptExpr::Kind::Assign) {
                assigned.insert(code.parts[0].root().name);
            }
            if (const ScriptExpr* name = nameMeetingNull(code)) {
                nullable_.insert(name->name);
            }
        });
        std::erase_if(nullable_, [&](const auto& name) { return !assigned.contains(name) || !fieldsOf(name).empty(); });
    }

    void run() {
        for (FlatTransition& move : program_.moves) {
            if (move.guard) {
                rewrite(*move.guard);
            }
            rewrite(move.action);
        }
    }

private:
    // None for an object too large to spell out at each use.
    std::set<std::string> fieldsOf(const std::string& name) const {
        constexpr std::size_t kMostFields = 64;
        std::set<std::string> fields;
        const std::string prefix = name + ".";
        for (auto at = names_.lower_bound(prefix); at != names_.end() && at->starts_with(prefix); ++at) {
            fields.insert(at->substr(prefix.size()));
            if (fields.size() > kMostFields) {
                return {};
            }
        }
        return fields;
    }

    static ScriptExpr flagOf(const ScriptExpr& name) {
        return {
            .kind = ScriptExpr::Kind::Name, .source = name.source, .name = nameOfSetFlag(name.name), .line = name.line};
    }

    void assignNullable(ScriptExpr& code) {
        const bool sets = !isNull(code.parts[1]);
        ScriptExpr flagged = code;
        flagged.parts = {flagOf(code.parts[0]), {.kind = ScriptExpr::Kind::Literal, .literal = {sets}}};
        if (!sets) {
            code.parts[1] = {
                .kind = ScriptExpr::Kind::Call, .name = std::string(kBlankValue), .parts = {code.parts[0]}};
        }
        code = ScriptExpr{.kind = ScriptExpr::Kind::Block, .parts = {code, flagged}};
    }

    void fieldByField(ScriptExpr& code) {
        const bool assigns = code.kind == ScriptExpr::Kind::Assign;
        std::set<std::string> fields = fieldsOf(code.parts[1].root().name);
        if (fields.empty()) {
            return;
        }
        fields.merge(fieldsOf(code.parts[0].root().name));
        ScriptExpr all{.kind = assigns ? ScriptExpr::Kind::Block : ScriptExpr::Kind::Binary,
                       .source = code.source,
                       .op = code.op == Operator::Equal ? Operator::And : Operator::Or};
        for (const std::string& field : fields) {
            for (ScriptExpr& side : all.parts.emplace_back(code).parts) {
                side = fieldOf(std::move(side), field);
                names_.insert(side.root().name);
            }
        }
        if (assigns) {
            program_.remarks.push_back({code.line, "'" + excerptOf(code.source) + "' is taken to copy each field"});
        }
        code = std::move(all);
    }

    void rewrite(ScriptExpr& code) {
        for (ScriptExpr& part : code.parts) {
            rewrite(part);
        }
        const bool assigns = code.kind == ScriptExpr::Kind::Assign;
        const auto isPlace = [](const ScriptExpr& side) { return side.root().kind == ScriptExpr::Kind::Name; };
        if (assigns && code.parts[0].kind == ScriptExpr::Kind::Name && nullable_.contains(code.parts[0].name)) {
            assignNullable(code);
        } else if (const ScriptExpr* name = nameMeetingNull(code); name != nullptr && nullable_.contains(name->name)) {
            code = code.is(Operator::NotEqual)
                       ? flagOf(*name)
                       : ScriptExpr{.kind = ScriptExpr::Kind::Unary, .source = code.source, .parts = {flagOf(*name)}};
        } else if ((assigns || code.comparesForEquality()) && std::ranges::all_of(code.parts, isPlace)) {
            fieldByField(code);
        }
    }

    FlatProgram& program_;
    std::set<std::string> names_;
    std::set<std::string> nullable_;
};

} // namespace

std::string nameOfSetFlag(const std::string& variable) {
    return variable + " is set";
}

void makeValuesPlain(FlatProgram& program) {
    PlainValues(program).run();
}

} // namespace pathfront::inline formats::importing
