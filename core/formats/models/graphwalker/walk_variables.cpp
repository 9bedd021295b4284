#include "core/formats/models/graphwalker/walk_model.h"

#include "core/formats/import/scanning.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include <map>
#include <set>

namespace pathfront::inline formats {
namespace {

constexpr int kGlobalScope = -1;

struct NameUse {
    QString name;
    bool isGlobal = false;
    bool isWritten = false;
    qsizetype start = 0;
    qsizetype end = 0;
};

std::vector<NameUse> nameUsesIn(const QString& script) {
    static const QRegularExpression use(
        QStringLiteral(R"((\+\+|--)?(?<![\w$.])((global\.)?([\p{L}_$][\w$]*+))(?=(\s*(?:[-+*/%&|]?=(?!=)|\+\+|--))?))"),
        QRegularExpression::UseUnicodePropertiesOption);
    std::vector<NameUse> uses;
    const QString masked = maskedScript(script);
    for (const QRegularExpressionMatch& match : use.globalMatch(masked)) {
        uses.push_back({match.captured(4), match.capturedLength(3) > 0,
                        match.capturedLength(1) + match.capturedLength(5) > 0, match.capturedStart(2),
                        match.capturedEnd(2)});
    }
    return uses;
}

std::vector<std::string*> scriptsOf(WalkModel& model) {
    std::vector<std::string*> scripts;
    const auto addActions = [&](WalkElement& element) {
        for (std::string& action : element.actions) {
            scripts.push_back(&action);
        }
    };
    addActions(model);
    std::ranges::for_each(model.vertices, addActions);
    for (WalkEdge& edge : model.edges) {
        addActions(edge);
        scripts.push_back(&edge.guard);
    }
    return scripts;
}

void renameIn(std::string& script, const std::map<QString, QString>& ownNames) {
    const QString text = QString::fromStdString(script);
    QString renamed;
    qsizetype done = 0;
    for (const NameUse& use : nameUsesIn(text)) {
        const auto own = ownNames.find(use.name);
        renamed += text.mid(done, use.start - done) + (use.isGlobal || own == ownNames.end() ? use.name : own->second);
        done = use.end;
    }
    script = (renamed + text.mid(done)).toStdString();
}

} // namespace

void separateVariables(std::vector<WalkModel>& models, std::vector<Remark>& remarks) {
    std::map<QString, std::set<int>> scopes;
    std::set<QString> written;
    for (int model = 0; model < std::ssize(models); ++model) {
        for (const std::string* script : scriptsOf(models[model])) {
            for (const NameUse& use : nameUsesIn(QString::fromStdString(*script))) {
                scopes[use.name].insert(use.isGlobal ? kGlobalScope : model);
                if (use.isWritten) {
                    written.insert(use.name);
                }
            }
        }
    }
    static const QRegularExpression unfit(QStringLiteral("^[^A-Za-z]+|\\W"));
    std::vector<std::map<QString, QString>> ownNames(models.size());
    for (const QString& name : written) {
        const std::set<int>& users = scopes[name];
        for (const int model : users) {
            if (model == kGlobalScope || users.size() == 1) {
                continue;
            }
            QString own = QString::fromStdString(models[model].name).remove(unfit) + u'_' + name;
            while (!scopes.try_emplace(own).second) {
                own += u'_';
            }
            ownNames[model][name] = own;
            remarks.push_back({models[model].line,
                               fmt::format("the variable '{}' of model '{}' is its own, and is called '{}'",
                                           name.toStdString(), models[model].name, own.toStdString()),
                               {}});
        }
    }
    for (std::size_t model = 0; model < models.size(); ++model) {
        for (std::string* script : scriptsOf(models[model])) {
            renameIn(*script, ownNames[model]);
        }
    }
}

QString maskedScript(const QString& script) {
    static const QRegularExpression hidden(QStringLiteral(
        R"re("(?:[^"\\\n]++|\\.)*+"|(?<!\w)'(?:[^'\\\n]++|\\.)*+'|(?<!:)//[^\n]*|/\*[\s\S]*?(?:\*/|\z))re"));
    return withMatchesReplaced(script, hidden, [](const QRegularExpressionMatch& match) {
        const bool isComment = match.capturedView().startsWith(u'/');
        return QString(match.capturedLength(), isComment ? u' ' : u'#');
    });
}

} // namespace pathfront::inline formats
