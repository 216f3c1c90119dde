<html><?= $this->block('title', '<lost2>') ?><body><?= $content, $this->block('side', '<noside>') ?></body></html>
