#include "platform/folders.hpp"

#include "platform/windows/win32.hpp"

#include <shlobj.h>

namespace cairn::platform {
namespace {

Result<FileName> known_folder(const KNOWNFOLDERID& id, const char* name) {
    wchar_t* text = nullptr;
    const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &text);
    const std::unique_ptr<void, decltype(&CoTaskMemFree)> freed(text, CoTaskMemFree);
    if (FAILED(result)) return failure(static_cast<DWORD>(result), "find the folder", name);
    return FileName(to_utf8(text));
}

} // namespace

Result<FileName> executable_file() {
    const std::wstring name = filled_by([](wchar_t* to, DWORD room) { return GetModuleFileNameW(nullptr, to, room); });
    if (name.empty()) return failure(GetLastError(), "find the executable", {});
    return FileName(to_utf8(name));
}

Result<GameFolders> game_folders(const FileName& game, const FileName& executable_folder) {
    const Result<FileName> config = known_folder(FOLDERID_RoamingAppData, "AppData");
    if (!config) return config.error();
    const Result<FileName> saves = known_folder(FOLDERID_SavedGames, "Saved Games");
    if (!saves) return saves.error();
    return GameFolders{*config / game, *saves / game, {executable_folder / "data"}};
}

} // namespace cairn::platform
