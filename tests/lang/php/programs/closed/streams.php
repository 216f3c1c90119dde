<?php
function show(...$values) { echo json_encode($values), "\n"; }
$memory = fopen('php://memory', 'r+');
fwrite($memory, 'a,b||cdef');
rewind($memory);
show(stream_get_line($memory, 0, '||'), stream_get_line($memory, 2, '||'), stream_get_line($memory, 9), stream_get_line($memory, 9));

$file = new SplTempFileObject();
$file->fwrite("a\nb\nc\n");
$file->seek(1);
show($file->key(), $file->current());

class Views {
    public $context;
    private $rest;
    function stream_open($path) { $this->rest = "<?php return '$path';"; return true; }
    function stream_read($size) { [$part, $this->rest] = [substr($this->rest, 0, 5), substr($this->rest, 5)]; return $part; }
    function stream_eof() { return $this->rest === ''; }
    function stream_stat() { return []; }
    function stream_set_option() { return false; }
}
show(stream_wrapper_register('view', 'Views'), file_get_contents('view://a'), include 'view://b');

$hash = hash_init('md5', HASH_HMAC, 'key');
hash_update($hash, 'a');
$copy = hash_copy($hash);
hash_update($copy, 'b');
show(hash_final($hash), hash_final($copy));

preg_match_all('/a(*:x)|b|c(*MARK:y)/', 'abc', $marked);
$digits = new RegexIterator(new ArrayIterator(['a1', 'b']), '/a(\d)/');
$digits->setMode(RegexIterator::GET_MATCH);
show($marked, iterator_to_array($digits));
