#include "ui/panels/run/junit_file.h"

#include "core/io/files.h"
#include "core/model/input_error.h"
#include "ui/widgets/controls.h"

namespace pathfront::inline panels {

void offerToSaveJunit(QWidget* parent, const QString& stem, std::string_view xml) {
    const QString title = QObject::tr("Save JUnit XML");
    const QString path =
        askWhereToSave(parent, title, stem + "-results.xml", QStringLiteral("xml"), QObject::tr("JUnit XML (*.xml)"));
    try {
        if (!path.isEmpty()) {
            writeFile(path, xml);
        }
    } catch (const InputError& error) {
        showMessage(parent, title, QString::fromUtf8(error.what()));
    }
}

} // namespace pathfront::inline panels
