# Brings the staged files to where Debian wants them.
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
if(EXISTS "${share}/doc/swivel/LICENSE")
  file(RENAME "${share}/doc/swivel/LICENSE" "${share}/doc/swivel/copyright")
endif()
if(EXISTS "${share}/man/man1/swivel.1")
  execute_process(COMMAND gzip -9n "${share}/man/man1/swivel.1" COMMAND_ERROR_IS_FATAL ANY)
  # Debian's zsh looks in site-functions only below /usr/local.
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
endif()

# The folders were made with the packager's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}"
  COMMAND_ERROR_IS_FATAL ANY)
