<?php
require 'League/CommonMark/autoload.php';
echo (new League\CommonMark\GithubFlavoredMarkdownConverter())->convert(<<<'M'
# Café *menu*

Some **bold _and_ nested** text, `code`, a [link](http://a.example/ü "t") and ![image][i] &copy; www.example.com.

> quoted
> - one
> - ~~two~~

1. first
2. [x] second

| a | b |
|---|--:|
| 1 | 2 |

```php
echo '<p>';
```
<div>raw</div>

[i]: /i.png
M);
