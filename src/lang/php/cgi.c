#include "lang/php/cgi.h"

#include "base/os/files.h"
#include "base/os/process.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 16 << 20, LARGEST_COPY = 1 << 30, REQUEST_SECONDS = 5 };

typedef PW_VECTOR(const char *) words;

static const char *const settings[] = {
    "disable_functions=exec,system,passthru,shell_exec,popen,proc_open,proc_nice,pcntl_exec,"
    "pcntl_fork,pcntl_rfork,posix_kill,dl,putenv,mail,mb_send_mail,error_log,syslog,openlog,"
    "fsockopen,pfsockopen,stream_socket_client,stream_socket_server,stream_socket_sendto,"
    "socket_create,socket_create_listen,socket_addrinfo_lookup,socket_addrinfo_connect,"
    "socket_addrinfo_bind,curl_init,curl_multi_init,ftp_connect,ftp_ssl_connect,get_headers,"
    "gethostbyname,gethostbynamel,gethostbyaddr,dns_get_record,dns_check_record,dns_get_mx,"
    "checkdnsrr,getmxrr,ldap_connect,imap_open,mysqli_connect,mysqli_init,mysqli_real_connect,"
    "pg_connect,pg_pconnect,odbc_connect,odbc_pconnect,link,symlink,ini_alter,ini_restore",
    "disable_classes=PDO,mysqli,SQLite3,SoapClient,FFI,SNMP,Redis,Memcached",
    "allow_url_fopen=0",
    "allow_url_include=0",
    "enable_dl=0",
    "ffi.enable=0",
    "user_ini.filename=",
    "cgi.force_redirect=0",
    "short_open_tag=1",
    "display_errors=0",
    "display_startup_errors=0",
    "memory_limit=256M",
    "extension=ctype",
    "extension=mbstring",
    "extension=iconv",
    "extension=tokenizer"};

static bool is_installed(pw_error *error) {
  char *path = pw_process_find("php-cgi");
  bool is_found = path;
  free(path);
  return is_found ||
         pw_error_set(error, "--confirm needs php-cgi on PATH; on Debian, install php-cgi");
}

typedef struct sandbox {
  char *folder;
  const char *site;
  struct stat identity; /* of the folder, which may be inside the application */
  size_t copied;
  const pw_budget *budget; /* these two serve only while the copy is made */
  pw_error *error;
  pw_arena arena;
} sandbox;

/* Links, devices, hidden folders and large files are left out. */
static bool copy(sandbox *self, const char *from, const char *to) {
  struct stat status;
  if (pw_budget_left(self->budget) <= 0) return pw_error_set(self->error, "the time ran out");
  if (lstat(from, &status) != 0 ||
      (status.st_dev == self->identity.st_dev && status.st_ino == self->identity.st_ino))
    return true;
  if (S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE) {
    if ((self->copied += (size_t)status.st_size) > LARGEST_COPY)
      return pw_error_set(self->error, "the application is larger than 1 GiB");
    pw_text content = {0};
    bool is_copied = !pw_files_read(from, LARGEST_FILE, &content, self->error) ||
                     pw_files_write(to, pw_text_string(&content), content.size, self->error);
    pw_text_free(&content);
    return is_copied;
  }
  DIR *folder = S_ISDIR(status.st_mode) ? opendir(from) : NULL;
  if (!folder) return true;
  bool is_copied = pw_files_make_folder(to, self->error);
  for (const struct dirent *child; is_copied && (child = readdir(folder));) {
    const char *name = child->d_name;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, ".git") != 0)
      is_copied = copy(self, pw_arena_format(&self->arena, "%s/%s", from, name),
                       pw_arena_format(&self->arena, "%s/%s", to, name));
  }
  closedir(folder);
  return is_copied;
}

static void set_variable(sandbox *self, words *variables, const pw_http_request *request,
                         const char *name, const char *otherwise) {
  const char *value = pw_http_find(request, PW_HTTP_SERVER, name);
  PW_PUSH(*variables, pw_arena_format(&self->arena, "%s=%s", name, value ? value : otherwise));
}

/* Only a request's own variables are passed on, so it cannot set PHPRC or the like. */
static void describe_request(sandbox *self, const pw_http_request *request, const pw_text *form,
                             words *variables) {
  pw_arena *arena = &self->arena;
  pw_text query = {0}, cookies = {0};
  pw_http_encode(request, PW_HTTP_QUERY, "&", &query);
  pw_http_encode(request, PW_HTTP_COOKIE, "; ", &cookies);
  const char *tail = pw_http_find(request, PW_HTTP_SERVER, "PHP_SELF");
  if (!tail) tail = pw_http_find(request, PW_HTTP_SERVER, "PATH_INFO");
  if (tail) PW_PUSH(*variables, pw_arena_format(arena, "PATH_INFO=/%s", tail));
  set_variable(self, variables, request, "REQUEST_METHOD", form->size ? "POST" : "GET");
  set_variable(self, variables, request, "QUERY_STRING", pw_text_string(&query));
  set_variable(self, variables, request, "REQUEST_URI",
               pw_arena_format(arena, "/%s?%s", request->entry, pw_text_string(&query)));
  set_variable(self, variables, request, "HTTP_COOKIE", pw_text_string(&cookies));
  set_variable(self, variables, request, "HTTP_HOST", "localhost");
  for (size_t i = 0; i < request->parameter_count; i++) {
    const pw_http_parameter *header = &request->parameters[i];
    if (header->channel == PW_HTTP_SERVER && strncmp(header->name, "HTTP_", 5) == 0)
      set_variable(self, variables, request, header->name, "");
  }
  PW_PUSH(*variables, pw_arena_format(arena, "SCRIPT_FILENAME=%s/%s", self->site, request->entry));
  PW_PUSH(*variables, pw_arena_format(arena, "SCRIPT_NAME=/%s", request->entry));
  PW_PUSH(*variables, pw_arena_format(arena, "DOCUMENT_ROOT=%s", self->site));
  PW_PUSH(*variables, pw_arena_format(arena, "CONTENT_LENGTH=%zu", form->size));
  static const char *const fixed[] = {"CONTENT_TYPE=application/x-www-form-urlencoded",
                                      "GATEWAY_INTERFACE=CGI/1.1",
                                      "SERVER_NAME=localhost",
                                      "SERVER_PORT=80",
                                      "SERVER_PROTOCOL=HTTP/1.1",
                                      "REMOTE_ADDR=127.0.0.1",
                                      "PHP_INI_SCAN_DIR=",
                                      NULL};
  for (size_t i = 0; i < PW_COUNT(fixed); i++) PW_PUSH(*variables, fixed[i]);
  pw_text_free(&query);
  pw_text_free(&cookies);
}

static void describe_command(sandbox *self, words *arguments) {
  static const char *const folders[] = {"open_basedir", "session.save_path", "sys_temp_dir",
                                        "upload_tmp_dir"};
  PW_PUSH(*arguments, "php-cgi");
  PW_PUSH(*arguments, "-n");
  for (size_t i = 0; i < PW_COUNT(settings) + PW_COUNT(folders); i++) {
    PW_PUSH(*arguments, "-d");
    PW_PUSH(*arguments, i < PW_COUNT(settings)
                            ? settings[i]
                            : pw_arena_format(&self->arena, "%s=\"%s/\"",
                                              folders[i - PW_COUNT(settings)], self->folder));
  }
  PW_PUSH(*arguments, NULL);
}

static void read_response(const pw_completion *done, pw_http_response *response) {
  const char *start = pw_text_string(&done->output), *body = strstr(start, "\r\n\r\n");
  const char *type = strcasestr(start, "Content-type: text/html");
  response->is_html = body && type && type < body;
  if (body) {
    body += strlen("\r\n\r\n");
    pw_text_append(&response->body, body, done->output.size - (size_t)(body - start));
  }
  if (done->signal)
    response->failure = done->timed_out   ? "the request did not end in time"
                        : done->too_large ? "php-cgi needed more memory than --memory allows"
                                          : "php-cgi crashed";
}

static bool serve(void *site, const pw_http_request *request, const pw_budget *whole,
                  pw_http_response *response, pw_error *error) {
  sandbox *self = site;
  words arguments = {0}, variables = {0};
  pw_text form = {0};
  pw_http_encode(request, PW_HTTP_FORM, "&", &form);
  describe_command(self, &arguments);
  describe_request(self, request, &form, &variables);
  pw_command command = {.arguments = arguments.items,
                        .variables = variables.items,
                        .folder = self->site,
                        .input = form.bytes,
                        .input_size = form.size};
  pw_budget budget = pw_budget_part(whole, REQUEST_SECONDS);
  pw_completion done;
  bool has_run = pw_process_run(&command, &budget, &done, error);
  if (has_run) read_response(&done, response);
  pw_process_release(&done);
  pw_text_free(&form);
  PW_RELEASE(arguments);
  PW_RELEASE(variables);
  return has_run;
}

static bool fill_sandbox(sandbox *self, const char *root, const char *only) {
  char *made = pw_files_make_temporary(self->error);
  if (!made) return false;
  self->folder = realpath(made, NULL);
  if (self->folder)
    free(made);
  else
    self->folder = made;
  if (strpbrk(self->folder, "\"$:\\") || stat(self->folder, &self->identity) != 0)
    return pw_error_set(self->error, "%s: open_basedir cannot name this folder; set TMPDIR",
                        self->folder);
  self->site = pw_arena_format(&self->arena, "%s/site", self->folder);
  const char *name = only ? only : ".";
  return pw_files_make_folder(self->site, self->error) &&
         copy(self, pw_arena_format(&self->arena, "%s/%s", root, name),
              pw_arena_format(&self->arena, "%s/%s", self->site, name));
}

static void close_sandbox(void *site) {
  sandbox *self = site;
  if (self->folder) pw_files_remove_tree(self->folder);
  free(self->folder);
  pw_arena_free(&self->arena);
  free(self);
}

static void *open_sandbox(const pw_application *application, const pw_budget *budget,
                          pw_error *error) {
  sandbox *self = pw_memory_new(1, sizeof *self);
  *self = (sandbox){.budget = budget, .error = error};
  const char *only = application->is_one_file ? application->evidence.entries.items[0].name : NULL;
  if (fill_sandbox(self, application->root, only)) return self;
  close_sandbox(self);
  return NULL;
}

const pw_application_server pw_php_cgi_server = {"php-cgi", is_installed, open_sandbox, serve,
                                                 close_sandbox};
