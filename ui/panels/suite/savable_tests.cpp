#include "ui/panels/suite/savable_tests.h"

#include "core/generate/complete/guarantee.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"

#include <QDir>

namespace pathfront::inline panels {
namespace {

QString testsBeside(const QFileInfo& model) {
    return model.dir().filePath(model.completeBaseName() + QStringLiteral(".tests.json"));
}

} // namespace

SavableTests::SavableTests(Suite& suite, const SavableModel& model) : suite_(suite), model_(model) {
    connect(&suite, &Suite::changed, this, &Savable::changed);
    connect(&suite, &Suite::saved, this, &Savable::changed);
}

Savable::Kind SavableTests::kind() const {
    return {tr("the tests"), tr("Save Tests"), tr("Tests files (*.json);;All files (*)"), QStringLiteral("json"),
            kTestsFileBytes};
}

QString SavableTests::companionPath() const {
    return model_.hasFile() || model_.isImported() ? testsBeside(QFileInfo(model_.suggestedPath())) : QString();
}

QString SavableTests::suggestedPath() const {
    return hasFile() ? path() : testsBeside(QFileInfo(model_.suggestedPath()));
}

bool SavableTests::commitTyping() {
    suite_.commitTyping();
    return true;
}

QString SavableTests::unsavedWarning() const {
    return tr("Your changes to the tests of %1 are not saved.").arg(modelName());
}

std::function<std::string()> SavableTests::snapshot() const {
    TestSuite contents = suite_.contents();
    // The model may have been saved under another name since the tests were picked.
    contents.model = (model_.hasFile() ? model_.path() : modelName()).toStdString();
    return [shared = std::make_shared<const TestSuite>(std::move(contents))] {
        if (whyGuaranteeLapsed(*shared).empty()) {
            return printTests(*shared);
        }
        TestSuite lapsed = *shared;
        dropLapsedGuarantee(lapsed);
        return printTests(lapsed);
    };
}

void SavableTests::restore(const QString& path, const std::string& bytes, bool modified) {
    suite_.replace(parseTests(bytes), path, modified);
}

void SavableTests::checkDestination(const QString& path) const {
    if (model_.comesFrom(path)) {
        throw InputError(tr("%1 is the model itself").arg(path).toStdString());
    }
}

QString SavableTests::modelName() const {
    return QFileInfo(model_.suggestedPath()).fileName();
}

} // namespace pathfront::inline panels
