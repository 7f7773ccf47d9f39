-- A made-up hospital's tables, as its own department keeps them: GBK, Shanghai times, and no id column.
CREATE TABLE 在院患者 (
  患者号 VARCHAR(20), 住院次数 INT, 姓名 VARCHAR(40), 出生日期 DATE, 病区 VARCHAR(20), 床号 VARCHAR(10),
  诊断 VARCHAR(100), 状态 VARCHAR(4),
  PRIMARY KEY (患者号, 住院次数)
) CHARSET gbk;

CREATE TABLE 体征记录 (
  患者号 VARCHAR(20), 住院次数 INT, 测量时间 DATETIME, 项目 VARCHAR(20), 数值 VARCHAR(20),
  PRIMARY KEY (患者号, 住院次数, 测量时间, 项目)
) CHARSET gbk;

CREATE TABLE 终端授权 (
  授权码 VARCHAR(40) PRIMARY KEY, 网卡地址 VARCHAR(20), 产品线 VARCHAR(10), 病区 VARCHAR(20), 有效期至 DATE
) CHARSET gbk;
