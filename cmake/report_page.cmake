# The styles and scripts of the --html page, in the order in which the page holds them.
set(files theme.css layout.css source.css
    dom.js source.js charts.js inputs.js findings.js worst.js bugs.js model.js explorer.js output.js
    main.js)
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/src/report/viewer/)
set(script ${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake)
set(embedded ${PROJECT_BINARY_DIR}/report_page.c)
add_custom_command(
  OUTPUT ${embedded} DEPENDS ${files} ${script} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNAME=pw_html_files -DHEADER=report/html.h "-DINPUTS=${files}"
          -DOUTPUT=${embedded} -P ${script})
target_sources(engine PRIVATE ${embedded})
