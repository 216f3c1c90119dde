<?php
require 'Symfony/Component/Yaml/autoload.php';
use Symfony\Component\Yaml\Yaml;
$d = Yaml::parse("base: &b\n  n: 1\n  f: 1.5e3\n  s: 'it''s <b>'\nlist: [a, \"b\\u00e9\", {x: ~}]\nmore:\n  <<: *b\n  text: |\n    one\n    two\n  when: 2001-12-14\n  hex: 0x1F\n  fold: >-\n    a\n    b\n");
echo json_encode($d), "\n", Yaml::dump($d, 3, 2, Yaml::DUMP_MULTI_LINE_LITERAL_BLOCK);
try { Yaml::parse("a: [1\nb: 2"); } catch (Exception $e) { echo $e->getMessage(); }
